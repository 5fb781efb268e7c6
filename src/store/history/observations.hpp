#pragma once

#include "history/store.hpp"
#include "sap/snapshot.hpp"

/// What a history notes of each area whenever it is added to.
namespace basiscope {

/// The space that some rows take.
struct StoredSize {
  /// On disk, or in memory where the lists gave nothing else.
  Bytes bytes;
  Disk disk;
  Memory memory;

  StoredSize& operator+=(const StoredSize& other) {
    bytes += other.bytes;
    disk += other.disk;
    memory += other.memory;
    return *this;
  }
};

/// The rows of one retention class that date from one day.
struct DayStock {
  std::string area;
  std::string retention_class;
  std::int64_t day = 0;
  std::int64_t removable_rows = 0;
  StoredSize removable;
  std::int64_t blocked_rows = 0;
  Bytes blocked_bytes;
};

/// What a plan says can go.
struct Promise {
  std::string area;
  std::string retention_class;
  std::int64_t keep_days = 0;
  std::int64_t rows = 0;
  StoredSize size;
};

/// What the system holds at one state, and what a plan would remove of it.
struct StoredStock {
  std::vector<DayStock> days;
  std::vector<Promise> promises;
};

/// As its rule gave it, so that it can be concluded anew under other acceptances.
struct StoredFinding {
  std::string area;
  std::string rule;
  std::string subject;
  /// Its id.
  std::string severity;
  /// In English.
  std::string summary;
  /// By the config of its addition.
  bool is_accepted = false;
  /// As in a `Finding`.
  std::string under;
  std::string same_as;
  std::string exact_subject;
  LocalTime since;
  /// The summary and the subject as `packed` messages. Empty if an earlier release stored it.
  std::string messages;
};

/// The state after one addition.
struct Observation {
  struct Area {
    UtcTime as_of;
    /// Its exports are proved to be the whole of their tables.
    bool is_whole = false;
    /// They are selections that may have left failures out.
    bool may_hide_failures = false;
  };

  std::int64_t entry = 0;
  /// Those that it has exports of. What concerns others is left out.
  std::map<std::string, Area, std::less<>> areas;
  /// From when its export had every job run.
  UtcTime jobs_from;
};

/// These two replace what was noted of the same areas at the same times. A finding on an area that was never
/// exported comes from a size list, and is noted under "growth".
void store_stock(const HistoryStore& store, const StoredSystem& system, const Observation& observation,
                 const StoredStock& stock);
void store_findings(const HistoryStore& store, const StoredSystem& system, const Observation& observation,
                    const std::vector<StoredFinding>& findings);

/// In the order in which they were given.
std::vector<StoredFinding> findings_at(const HistoryStore& store, const StoredSystem& system,
                                       const std::string& area, UtcTime as_of);

/// Takes the daily volumes from the stocks since that time. A day keeps the most that was ever seen of it,
/// which is what arrived.
void store_volumes(const HistoryStore& store, const StoredSystem& system, UtcTime since);
void store_sizes(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports,
                 UtcTime as_of);

/// Of the area's latest state by that time. A finding that such a state lacks may still hold.
bool may_hide_failures(const HistoryStore& store, const StoredSystem& system, std::string_view area,
                       UtcTime time);

/// Of one area, or of any. Unknown if there is none.
UtcTime latest_observation(const HistoryStore& store, const StoredSystem& system, std::string_view area = "");

}  // namespace basiscope
