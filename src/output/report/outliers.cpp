#include "report/outliers.hpp"

#include <algorithm>
#include <cmath>

namespace basiscope {

void cut_off_outliers(Chart& chart) {
  constexpr std::size_t least_values = 6;
  constexpr std::size_t one_in = 20;
  constexpr double leap = 4;
  constexpr double headroom = 1.3;
  const Unit axis = chart.columns.front().unit;
  if (chart.kind > Chart::Kind::points || (axis != Unit::time && axis != Unit::date)) return;
  std::vector<std::pair<double, const Row*>> tops;
  for (const Row& row : chart.rows) {
    double top = 0;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const double value = row[column].number().value_or(0);
      top = chart.kind == Chart::Kind::bars ? top + value : std::max(top, value);
    }
    if (top > 0) tops.emplace_back(top, &row);
  }
  if (tops.size() < least_values) return;
  std::sort(tops.rbegin(), tops.rend());
  for (std::size_t outliers = tops.size() / one_in + 1; outliers > 0; --outliers) {
    if (tops[outliers - 1].first <= leap * tops[outliers].first) continue;
    chart.ceiling = headroom * tops[outliers].first;
    chart.note.add(say(
        "{values:# value lies|# values lie} beyond the top of the chart. The largest is {largest} ({when}).",
        outliers, Value::of(std::int64_t{std::llround(tops.front().first)}, chart.columns[1].unit),
        tops.front().second->front()));
    return;
  }
}

}  // namespace basiscope
