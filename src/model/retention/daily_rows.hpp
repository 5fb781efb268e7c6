#pragma once

#include "facts/daily_volume.hpp"
#include "facts/stock.hpp"
#include "retention/arrivals.hpp"

namespace basiscope {

/// An area's rows per day, and the arrivals that its complete part suggests.
struct DailyRows {
  /// The rows are taken to be complete up to the age of `unthinned_days`.
  DailyRows(const Stock& stock, std::int64_t unthinned_days, const Facts& facts);

  /// The oldest day first. It ends with the newest day that has rows.
  std::vector<double> rows;
  /// The first day that clean-up has not thinned.
  std::size_t first_complete = 0;
  /// Nothing with less than a week of complete days.
  std::optional<Arrivals> arrivals;

  std::int64_t complete_days() const { return static_cast<std::int64_t>(rows.size() - first_complete); }
  /// Of a class, on the complete days that are no bulk days. A status gets a week to settle, if there is more
  /// history than that; the blocked share of the days before is taken for all.
  struct Mix {
    Mass all;
    double blocked_share = 0;
  };
  Mix normal_mix(const std::vector<Holding>& by_age) const;

 private:
  std::size_t newest_age_ = 1;
  /// The complete days whose rows are still there.
  std::size_t days_in_stock_ = 0;
};

}  // namespace basiscope
