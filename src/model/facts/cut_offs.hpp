#pragma once

#include "facts/facts.hpp"

namespace basiscope {

/// What the clock of this computer shows.
UtcTime computer_time();

/// The time from which a plan counts the ages of a table's rows. It is the as-of time, or earlier where that
/// lies in the future or was read from another clock than the rows have.
UtcTime time_for_ages(TableId table, const Facts& facts);

/// Where the steps that clean a table cut, for each retention. The plan counts by the same cut-offs that its
/// steps name. None is later than the retention before the as-of time, or before the computer's clock.
class CutOffs {
 public:
  CutOffs(TableId table, const Facts& facts);

  /// The time from which the retentions count back.
  UtcTime now() const { return now_; }
  /// The steps take the rows from before this.
  UtcTime at(std::int64_t days) const;
  /// What to enter where a program counts days back, to cut `at` that retention.
  std::int64_t days_to_enter(std::int64_t days) const;
  /// The shortest retention with which the steps leave a row of that time.
  std::int64_t age_of(UtcTime time) const;
  /// The same for all rows of a count over a range of days, which has the time of its newest. It is
  /// `for_ever` in the oldest range, which has no start, and 0 outside the ranges.
  std::int64_t age_of_all(UtcTime time) const;
  /// A row that is dated by its day alone has that day's last second. Whether it is such a row, and a program
  /// that is given the `age_of` it cuts within that day.
  bool cuts_through_day_of(UtcTime time) const;

 private:
  /// The first day of the range of days that has this one. Unknown for a single day, and in the oldest range.
  std::optional<std::int64_t> start_of_range(std::int64_t day) const;

  const Zone& zone_;
  UtcTime now_;
  bool takes_date_ = false;
  bool takes_whole_days_ = false;
  /// If the zone is not known: the clocks may have been put forward before this time.
  UtcTime steady_since_;
  std::vector<std::int64_t> range_starts_;
};

}  // namespace basiscope
