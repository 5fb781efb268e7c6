#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "util/names.hpp"
#include "util/space.hpp"

/// IDocs, PI/PO messages and table sizes. No record holds any part of a payload. A time that was exported as
/// a day alone is the end of that day, so that nothing counts as older than it is.
namespace basiscope {

/// Number and client, in two halves so that the records around it need no padding.
class IdocKey {
 public:
  static constexpr std::uint32_t no_client = 1023;

  IdocKey() = default;
  IdocKey(std::uint64_t number, std::uint32_t client)
      : high_(static_cast<std::uint32_t>(number >> 22U)),
        low_(static_cast<std::uint32_t>(number << 10U) | client) {}

  /// 0 in a file of counts that has no numbers.
  std::uint64_t number() const { return std::uint64_t{high_} << 22U | low_ >> 10U; }
  std::uint32_t client() const { return low_ & no_client; }
  /// A key without a client matches that of any client.
  bool matches(IdocKey other) const {
    return number() != 0 && number() == other.number() &&
           (client() == other.client() || client() == no_client || other.client() == no_client);
  }
  friend std::strong_ordering operator<=>(const IdocKey&, const IdocKey&) = default;

 private:
  std::uint32_t high_ = 0;
  std::uint32_t low_ = 0;
};

/// What many IDocs share.
struct IdocKind {
  Name type{};
  Name partner{};
  /// The system's own side, which only anonymizing needs.
  Name own_side{};
  std::uint32_t client = IdocKey::no_client;
  std::uint32_t status = 0;
  std::uint32_t inbound = 0;
  std::uint32_t input = 0;
  /// The export has the time of day of their creation.
  std::uint32_t timed = 0;
  std::int64_t weight = 1;
  /// In a file of counts: the segments of all the IDocs that one row stands for.
  std::int64_t segments = 0;

  auto names() { return std::tie(type, partner, own_side); }
};

/// At 20 bytes, 20 million fit into 400 MB.
struct Idoc {
  IdocKey key;
  UtcTime created;
  /// Index into the `kinds`.
  std::uint32_t kind = 0;
  /// 0 in a file of counts, where the kind has them.
  std::uint32_t segments = 0;
};

struct IdocMessage {
  /// Class and number, as "VG 204".
  Name id{};
  /// With its placeholders, and without the values for them.
  Name text{};
  std::uint32_t status = 0;
  std::uint32_t input = 0;
  std::int64_t weight = 1;

  auto names() { return std::tie(id, text); }
};

/// A row of EDIDS.
struct IdocStatusRow {
  IdocKey key;
  /// 0 if it was not exported.
  std::uint32_t counter = 0;
  UtcTime time;
  /// Index into the `messages`.
  std::uint32_t kind = 0;
  /// Only of an error: those of STAPA1 to STAPA4 that were exported, each followed by `end_of_variable`.
  Name variables{};

  static constexpr char end_of_variable = '\x1F';
  auto names() { return std::tie(variables); }
};

/// A row of EDID4.
struct IdocSegment {
  IdocKey key;
  /// 0 if it was not exported.
  std::uint32_t counter = 0;
  std::uint16_t input = 0;
  std::int64_t weight = 1;
  /// Of the data of all the rows that it stands for.
  Bytes length;

  static auto names() { return std::tie(); }
};

/// A row of STACUST.
struct StatusRule {
  std::uint32_t client = IdocKey::no_client;
  std::uint32_t status = 0;
  bool archivable = false;

  static auto names() { return std::tie(); }
};

struct IdocData {
  /// These three are ordered by key, and then by counter.
  std::vector<Idoc> controls;
  std::vector<IdocStatusRow> statuses;
  std::vector<IdocSegment> segments;
  std::vector<IdocKind> kinds;
  std::vector<IdocMessage> messages;
  std::vector<StatusRule> rules;
};

/// The records with the number of `key`, from one of the lists that are ordered by it. Some may be of another
/// client.
template <class Record>
std::span<const Record> with_number(const std::vector<Record>& records, IdocKey key) {
  if (key.number() == 0) return {};
  const auto first = std::partition_point(records.begin(), records.end(),
                                          [&](const Record& r) { return r.key.number() < key.number(); });
  return {first, std::find_if(first, records.end(),
                              [&](const Record& r) { return r.key.number() != key.number(); })};
}

/// A row of BC_MSG_VERSION, BC_MSG_LOG or BC_MSG_AUDIT.
struct MessageCopy {
  enum class Kind : std::uint8_t { staged, logged, audit };
  std::uint64_t id = 0;
  /// Tells it from the other rows of its message. 0 if nothing does.
  std::uint64_t detail = 0;
  /// Negative if it was not exported.
  Bytes size;
  /// The version or the place of logging.
  Name step{};
  std::int64_t weight = 1;
  Kind kind = Kind::staged;
  std::uint16_t input = 0;

  auto names() { return std::tie(step); }
};

/// A row of PI's performance data.
struct Traffic {
  Name component{};
  Name interface {};
  Name sender{};
  Name receiver{};
  UtcTime begin;
  UtcTime end;
  std::int64_t messages = 0;
  double bytes = 0;
  std::uint16_t input = 0;
  /// Best effort, and so never stored.
  bool synchronous = false;

  auto names() { return std::tie(component, interface, sender, receiver); }
};

/// How a table has changed over some days.
struct Growth {
  std::int64_t days = 0;
  Bytes bytes;
  std::optional<std::int64_t> rows;

  /// A shorter time than a week shows the day of the week more than a trend.
  bool is_a_trend() const { return days >= 7; }
  double bytes_per_day() const { return ratio(bytes.count, days); }
};

/// A table as the database sees it. Until the lists are merged, it may be a partition, an index or a LOB.
struct TableSize {
  Name table{};
  /// Negative if it was not exported.
  std::int64_t rows = -1;
  /// On disk, unless it `is_memory`.
  Bytes size;
  /// What is loaded now, and what it takes fully loaded. Each is 0 if it was not exported.
  Memory memory;
  Memory full_memory;
  /// Of the rows, as a share. Negative if it was not exported.
  double weekly_growth = -1;
  /// The rows of its largest partition, where the list has a line for each.
  std::int64_t largest_part = 0;
  std::int32_t partitions = 0;
  /// Of its row or else of its list, counted from 1970. 0 if neither has a date.
  std::int32_t day = 0;
  std::uint16_t input = 0;
  bool is_memory = false;
  bool is_index = false;
  /// Some of it is page-loadable: HANA's Native Storage Extension keeps that on disk.
  bool is_paged = false;
  /// Its list does not say what is loaded, so `memory` is the fully loaded size.
  bool has_bound_memory = false;
  /// Where a list of the fastest growing tables has it.
  std::optional<Growth> change;

  Disk disk() const { return {is_memory ? 0 : size.count}; }

  auto names() { return std::tie(table); }
};

/// A row of M_HOST_RESOURCE_UTILIZATION, or of M_SERVICE_MEMORY.
struct HostMemory {
  Name host{};
  Memory used;
  Memory limit;
  std::uint16_t input = 0;

  auto names() { return std::tie(host); }
};

/// A row of DBA_LOBS.
struct LobSegment {
  Name table{};
  Name segment{};
  Name index{};

  auto names() { return std::tie(table, segment, index); }
};

/// Oracle's names for a LOB and its index do not show their table.
inline bool is_lob_segment(std::string_view name) {
  return name.starts_with("SYS_LOB") || name.starts_with("SYS_IL");
}

}  // namespace basiscope
