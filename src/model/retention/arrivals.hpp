#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace basiscope {

/// How many rows will arrive, from the last half year of whole weeks without their bulk days.
class Arrivals {
 public:
  /// `daily` is the oldest day first, and has at least a week.
  Arrivals(std::span<const double> daily, double bulk_factor);

  /// In the next so many days.
  double total(std::int64_t days) const;
  /// Half the width of the band that should hold that total four times in five, if nothing changes.
  double spread(std::int64_t days) const;

  std::size_t weeks() const { return weeks_; }
  double per_day() const { return level_ / 7; }
  bool has_trend() const { return slope_ != 0; }
  /// For each day of `daily`.
  const std::vector<bool>& bulk_days() const { return bulk_; }

 private:
  double weekly_rate(std::int64_t week) const;

  std::vector<bool> bulk_;
  /// The share of a week that has arrived after so many of its days.
  std::array<double, 8> by_weekday_{};
  std::size_t weeks_ = 0;
  /// Of the last week, and from week to week.
  double level_ = 0;
  double slope_ = 0;
  double scatter_ = 0;
};

struct Backtest {
  std::int64_t trials = 0;
  std::int64_t held_out_days = 0;
  /// Mean errors, as shares of what arrived: of `Arrivals`, and of the average of all earlier days times the
  /// days.
  double error = 0;
  double naive_error = 0;
  double coverage = 0;
};

/// Forecasts stretches of up to four weeks from the days before them. `daily` is complete from
/// `first_complete` on.
Backtest back_test(std::span<const double> daily, std::size_t first_complete, double bulk_factor);

}  // namespace basiscope
