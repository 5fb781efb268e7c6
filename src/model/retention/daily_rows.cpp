#include "retention/daily_rows.hpp"

namespace basiscope {

DailyRows::DailyRows(const Stock& stock, std::int64_t unthinned_days, const Facts& facts) {
  constexpr std::size_t long_weekend = 4;
  const std::vector<Holding> by_age = stock.by_age();
  // A table that was exported well before the as-of time has not stood still since.
  while (newest_age_ < by_age.size() && by_age[newest_age_].all().rows == 0) ++newest_age_;
  if (newest_age_ <= long_weekend) newest_age_ = 1;
  for (std::size_t age = by_age.size() - 1; age >= newest_age_; --age)
    rows.push_back(static_cast<double>(by_age[age].all().rows));
  // The oldest of the complete days is usually cut in the middle.
  first_complete = std::min(rows.size(), by_age.size() - static_cast<std::size_t>(unthinned_days));
  days_in_stock_ = rows.size() - first_complete;
  if (const std::size_t thinned_from = newest_age_ + days_in_stock_;
      stock.arrived_by_age.size() > thinned_from) {
    rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(first_complete));
    rows.insert(rows.begin(), stock.arrived_by_age.rbegin(),
                stock.arrived_by_age.rend() - static_cast<std::ptrdiff_t>(thinned_from));
    first_complete = 0;
  }
  if (complete_days() >= 7)
    arrivals.emplace(std::span(rows).subspan(first_complete), facts.thresholds[bulk_load_factor]);
}

DailyRows::Mix DailyRows::normal_mix(const std::vector<Holding>& by_age) const {
  const auto days = static_cast<std::size_t>(complete_days());
  const std::size_t settling = std::min<std::size_t>(7, days_in_stock_ / 2);
  Mix mix;
  Holding settled;
  for (std::size_t back = 0; back < days_in_stock_ && newest_age_ + back < by_age.size(); ++back) {
    if (arrivals && arrivals->bulk_days()[days - 1 - back]) continue;
    mix.all += by_age[newest_age_ + back].all();
    if (back >= settling) settled += by_age[newest_age_ + back];
  }
  mix.blocked_share = ratio(settled.blocked.rows, settled.all().rows);
  return mix;
}

}  // namespace basiscope
