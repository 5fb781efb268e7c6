#pragma once

#include <optional>
#include <vector>

#include "facts/facts.hpp"

namespace basiscope {

/// How full one interval is, and how fast it fills.
struct IntervalUse {
  const NumberInterval* interval = nullptr;
  /// Null without its row of TNRO.
  const NumberObject* object = nullptr;
  /// When its level was read. Unknown if no export shows a time.
  UtcTime time;
  /// The longest time over which its level is known. 0 with one reading.
  Seconds watched = 0;
  /// Numbers a day, and the time over which they were drawn.
  std::optional<double> pace;
  Seconds pace_span = 0;
  /// The pace is that since its year began, and comes from no second reading.
  bool is_pace_of_year = false;
  /// It was full, and has started again within the time that was watched.
  bool has_rolled = false;
  /// Its level is lower than it was, although it cannot have started again.
  bool has_fallen = false;
  /// Its last year has passed, and nothing shows that it is still drawn from.
  bool is_closed = false;

  double share() const { return static_cast<double>(interval->used) / static_cast<double>(interval->size); }
  RangeNumber left() const { return interval->size - interval->used; }
  /// Nothing unless numbers are drawn.
  std::optional<Days> days_left() const;
  /// Its level has not moved over a time that has a month end in it.
  bool is_idle() const { return pace == 0.0 && watched >= 4 * one_week; }
  bool rolls() const { return object != nullptr && object->rolls == true; }
};

/// The intervals of NRIV that can fill up. The spool's is not among them, since its numbers are used again.
struct NumberRanges {
  explicit NumberRanges(const Facts& facts);

  /// In the order of their keys.
  std::vector<IntervalUse> uses;
  /// The calendar year of the as-of time. Without one, the latest year from which numbers were drawn.
  std::int32_t year = 0;
  /// The intervals that have no level: the external ones, and those with letters in their limits.
  std::int64_t external = 0;
  std::int64_t lettered = 0;
  /// Some interval has a second reading.
  bool has_history = false;
};

/// Whether NRIV was exported with the levels of more than the spool's interval.
bool has_number_levels(const Snapshot& data);

}  // namespace basiscope
