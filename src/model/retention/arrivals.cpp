#include "retention/arrivals.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "facts/daily_volume.hpp"

namespace basiscope {
namespace {

double sum_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

/// The 90th percentile of Student's t.
double t_90(std::size_t freedom) {
  constexpr std::array first{3.078, 1.886, 1.638, 1.533, 1.476, 1.44};
  return freedom <= first.size() ? first[std::max<std::size_t>(freedom, 1) - 1]
                                 : 1.282 + 0.9 / static_cast<double>(freedom);
}

/// The sum of the squared distances of so many weeks from their middle.
double square_sum(double weeks) {
  return weeks * (weeks * weeks - 1) / 12;
}

}  // namespace

Arrivals::Arrivals(std::span<const double> daily, double bulk_factor) {
  constexpr std::size_t most_weeks = 26;
  constexpr std::size_t weeks_for_trend = 8;
  const std::vector<double> normal = find_bulk_days(daily, bulk_factor);
  for (const double usual : normal) bulk_.push_back(usual >= 0);
  weeks_ = std::min(daily.size() / 7, most_weeks);
  std::vector<double> weekly(weeks_);
  for (std::size_t i = 0, day = daily.size() - 7 * weeks_; day < daily.size(); ++i, ++day) {
    const double rows = bulk_[day] ? normal[day] : daily[day];
    weekly[i / 7] += rows;
    by_weekday_[i % 7 + 1] += rows;
  }
  std::partial_sum(by_weekday_.begin(), by_weekday_.end(), by_weekday_.begin());
  for (double& share : by_weekday_) share /= std::max(sum_of(weekly), 1.0);

  const auto weeks = static_cast<double>(weeks_);
  const double mean = sum_of(weekly) / weeks;
  const double middle = (weeks - 1) / 2;
  const auto scatter_about = [&](double slope) {
    double squares = 0;
    for (std::size_t i = 0; i < weeks_; ++i)
      squares += std::pow(weekly[i] - mean - slope * (static_cast<double>(i) - middle), 2);
    return std::sqrt(squares / (weeks - (slope == 0 ? 1 : 2)));
  };
  // A trend counts only where it is three times its own error.
  if (weeks_ >= weeks_for_trend) {
    for (std::size_t i = 0; i < weeks_; ++i)
      slope_ += (weekly[i] - mean) * (static_cast<double>(i) - middle) / square_sum(weeks);
    if (std::abs(slope_) <= 3 * scatter_about(slope_) / std::sqrt(square_sum(weeks)) + 1e-9 * mean)
      slope_ = 0;
  }
  level_ = std::max(0.0, mean + slope_ * middle);
  // One week shows no scatter, so a twentieth is assumed.
  scatter_ = weeks_ > 1 ? scatter_about(slope_) : mean / 20;
}

/// A trend goes on for twice as long as it was seen, and at most halves the rate.
double Arrivals::weekly_rate(std::int64_t week) const {
  return std::max(level_ / 2, level_ + slope_ * static_cast<double>(std::min(
                                                    week + 1, 2 * static_cast<std::int64_t>(weeks_))));
}

double Arrivals::total(std::int64_t days) const {
  double sum = weekly_rate(days / 7) * by_weekday_[static_cast<std::size_t>(days % 7)];
  for (std::int64_t week = 0; week < days / 7; ++week) sum += weekly_rate(week);
  return sum;
}

double Arrivals::spread(std::int64_t days) const {
  const auto weeks = static_cast<double>(weeks_);
  const double ahead = static_cast<double>(days) / 7;
  const double distance = weeks / 2 + std::min(ahead / 2, 2 * weeks);
  const double of_rate = 1 / weeks + (has_trend() ? distance * distance / square_sum(weeks) : 0);
  return t_90(weeks_ - (has_trend() ? 2 : 1)) * scatter_ * std::sqrt(ahead * ahead * of_rate + ahead);
}

Backtest back_test(std::span<const double> daily, std::size_t first_complete, double bulk_factor) {
  constexpr std::int64_t most_trials = 6;
  const std::size_t stretch = 7 * std::min<std::size_t>(4, (daily.size() - first_complete) / 21);
  Backtest result{.held_out_days = static_cast<std::int64_t>(stretch)};
  for (std::size_t end = daily.size();
       stretch > 0 && end >= first_complete + stretch + 14 && result.trials < most_trials; end -= stretch) {
    const std::span<const double> known = daily.first(end - stretch);
    const double actual = sum_of(daily.subspan(known.size(), stretch));
    if (actual == 0) continue;
    const Arrivals arrivals(known.subspan(first_complete), bulk_factor);
    const double miss = std::abs(arrivals.total(result.held_out_days) - actual);
    result.error += miss / actual;
    result.naive_error +=
        std::abs(sum_of(known) / static_cast<double>(known.size()) * static_cast<double>(stretch) - actual) /
        actual;
    result.coverage += miss <= arrivals.spread(result.held_out_days) + 1e-9 * actual ? 1 : 0;
    ++result.trials;
  }
  for (double* sum : {&result.error, &result.naive_error, &result.coverage})
    *sum /= static_cast<double>(std::max<std::int64_t>(result.trials, 1));
  return result;
}

}  // namespace basiscope
