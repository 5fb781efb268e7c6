#pragma once

#include "history/store.hpp"

/// A history is a list of entries, which only grows. What a system holds is derived from those that count.
namespace basiscope {

/// The options with which exports were added. Their state is judged by these, whenever it is derived.
struct EntrySettings {
  std::string config;
  /// The values of --keep, with commas between them.
  std::string keep;
  friend bool operator==(const EntrySettings&, const EntrySettings&) = default;
};

struct Entry {
  /// A `migration` stands for all that an earlier schema held. An `erased` one has lost its rows to a prune.
  enum class Kind { addition, migration, prune, drop, erased };

  std::int64_t id = 0;
  std::int64_t system = 0;
  Kind kind = Kind::addition;
  /// By the computer's clock: when it was made, and when it was taken back, if it was.
  UtcTime made;
  UtcTime undone;
  /// Of an addition: the time that the user or the extractor gave, and that from which job runs were read.
  LocalTime given_time;
  LocalTime jobs_since;
  /// Of a prune: what is older goes.
  LocalTime before;
  EntrySettings settings;
  /// Of an addition: the time of its latest export.
  UtcTime as_of;
  /// Its turn among the additions that count, from 1 on. 0 if it does not count.
  std::int32_t place = 0;
};

inline constexpr std::array entry_kind_ids{"addition", "migration", "prune", "drop", "erased"};

/// In the order in which they were made.
std::vector<Entry> entries_of(const HistoryStore& store, const StoredSystem& system);

/// Throws `Failure` if there is none of that number.
Entry entry_numbered(const HistoryStore& store, std::int64_t id);

/// `digest` tells an addition's content from that of any other. Returns the entry with its number.
Entry add_entry(const HistoryStore& store, Entry entry, std::int64_t digest = 0);

/// The entries up to this number belong to a system that was dropped. 0 if it never was.
std::int64_t last_dropped_entry(const HistoryStore& store, const StoredSystem& system);

/// Gives the additions that count their places, and returns them in that order. It is the order of their
/// times, and then of their content, and so never that in which they were added.
std::vector<Entry> put_in_order(const HistoryStore& store, const StoredSystem& system);

}  // namespace basiscope
