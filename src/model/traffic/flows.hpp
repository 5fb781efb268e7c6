#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "facts/facts.hpp"

/// IDocs and PI/PO messages as traffic over time, in which outages are looked for.
namespace basiscope {

inline constexpr Threshold outage_wait_hours{
    "outage_wait_hours", 2, 0, 100'000,
    say("An IDoc or message that still waits after so many hours has not got through")};

/// The rows that take one way.
struct FlowKey {
  /// The message type, or the interface.
  Name type{};
  /// Tells inbound from outbound.
  std::uint32_t side = 0;
  /// Of a message, these are its receiver and its sender. An IDoc has only the first.
  Name partner{};
  Name sender{};
  std::uint32_t client = IdocKey::no_client;

  friend std::strong_ordering operator<=>(const FlowKey&, const FlowKey&) = default;
};
FlowKey flow_of(const IdocKind& kind);
FlowKey flow_of(const HeaderRow& message);

/// What has become of a row. One that is `overdue` has waited too long. One that is `lost` has failed for
/// good, and one that is `abandoned` was closed after an error.
enum class Fate : std::uint8_t { passed, failed, overdue, waiting, lost, abandoned, other };
/// It is never `overdue`, since that depends on the time.
Fate fate_of(const HeaderRow& message, const Snapshot& data);

/// The rows of a short time: a minute in the last days, and a quarter of an hour in the weeks before.
struct FlowSlot {
  UtcTime first;
  UtcTime last;
  /// It is a whole day, because the export has no times.
  bool is_day = false;
  std::array<std::int64_t, 7> rows{};

  std::int64_t operator[](Fate fate) const { return rows[static_cast<std::size_t>(fate)]; }
  std::int64_t& operator[](Fate fate) { return rows[static_cast<std::size_t>(fate)]; }
  std::int64_t all() const;
  /// Those that someone must still attend to.
  std::int64_t open() const { return (*this)[Fate::failed] + (*this)[Fate::overdue]; }
  UtcTime middle() const { return first + (last - first) / 2; }
  FlowSlot& operator+=(const FlowSlot& other);
};

/// In the order of time.
using FlowSlots = std::span<const FlowSlot>;
FlowSlot sum_of_slots(FlowSlots slots);
/// Those whose last row is after `from`, and not after `to`.
FlowSlots slots_between(FlowSlots slots, UtcTime from, UtcTime to = UtcTime::max());

struct Flow {
  FlowKey key;
  std::vector<FlowSlot> slots;
  /// Up to this time, the exports would have any further row of it.
  UtcTime known_until;
};

/// The traffic that one table shows.
struct Flows {
  TableId table{};
  UtcTime now;
  /// Ordered by key.
  std::vector<Flow> all;
  /// Outside this time the exports have no successes, because they were deleted or not selected. A failure
  /// there says nothing of the other rows. Both are unknown if there is no such time.
  UtcTime successes_from;
  UtcTime successes_until;
  /// The IDocs that are waiting longer than `outage_wait_hours`, but no longer than EDIDS shows to be usual
  /// for them: that usual wait, by their flow.
  std::map<FlowKey, Seconds> excused_waits;

  /// The slots of several flows as one.
  std::vector<FlowSlot> together(std::span<const Flow> flows) const;
};

/// `table` is EDIDC, BC_MSG or SXMSPMAST.
Flows flows_of(const Facts& facts, TableId table);

}  // namespace basiscope
