#include "facts/daily_volume.hpp"

#include <algorithm>

namespace basiscope {

std::vector<double> find_bulk_days(std::span<const double> rows, double factor) {
  constexpr std::ptrdiff_t reach = 14;
  constexpr std::ptrdiff_t fewest_days = 7;
  constexpr double least_excess = 200;
  const std::ptrdiff_t days = std::ssize(rows);
  const auto busy_day = [&](std::ptrdiff_t from, std::ptrdiff_t to) {
    std::vector<double> some(rows.begin() + std::max<std::ptrdiff_t>(from, 0),
                             rows.begin() + std::min(to, days));
    std::sort(some.begin(), some.end());
    // Near an end there are too few days to tell a normal one from the rest of a bulk load.
    return some.size() < 4 ? 0 : some[(some.size() - 1) * 2 / 3];
  };
  std::vector<double> normal(rows.size(), -1);
  for (std::ptrdiff_t day = 0; day < days && days >= fewest_days; ++day) {
    const auto at = [&](std::ptrdiff_t other) {
      return other < 0 || other >= days ? 0 : rows[static_cast<std::size_t>(other)];
    };
    if (at(day) < least_excess) continue;
    const double usual =
        std::max({busy_day(day - reach, day), busy_day(day + 1, day + 1 + reach), at(day - 7), at(day + 7)});
    if (at(day) >= factor * usual && at(day) - usual >= least_excess)
      normal[static_cast<std::size_t>(day)] = usual;
  }
  // Loads that come again and again, and bring most of the rows, are the normal business.
  constexpr int many_loads = 6;
  int loads = 0;
  double lead = 0;
  for (std::size_t day = 0; day < rows.size(); ++day) {
    loads += normal[day] >= 0 && (day == 0 || normal[day - 1] < 0) ? 1 : 0;
    lead += normal[day] >= 0 ? rows[day] : -rows[day];
  }
  if (loads >= many_loads && lead > 0) std::fill(normal.begin(), normal.end(), -1);
  return normal;
}

}  // namespace basiscope
