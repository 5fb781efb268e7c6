#include <numeric>

#include "landscape/period_views.hpp"

namespace basiscope {
namespace {

struct SystemSeries {
  Message label;
  const DailyFigures* figures;

  std::int64_t peak() const {
    return std::accumulate(figures->begin(), figures->end(), std::int64_t{0},
                           [](std::int64_t most, const auto& each) { return std::max(most, each.second); });
  }
};

/// Bars stand on each of `days`. Lines have a point on each day that has a figure, and keep it until their
/// next.
void fill(Chart& chart, std::vector<SystemSeries> series, Unit unit, const std::set<std::int64_t>& days) {
  constexpr std::size_t colours = 5;
  std::erase_if(series, [](const SystemSeries& each) { return each.figures->empty(); });
  if (series.empty()) return;
  if (series.size() > colours) {
    std::stable_sort(series.begin(), series.end(),
                     [](const auto& a, const auto& b) { return a.peak() > b.peak(); });
    chart.note.add(
        say("It shows the {shown} of {all} systems with the highest figures.", colours, series.size()));
    series.resize(colours);
  }
  const bool has_bars = chart.kind == Chart::Kind::bars;
  chart.columns = {{"day", say("Day"), has_bars ? Unit::date : Unit::time}};
  for (const SystemSeries& each : series) chart.columns.push_back({each.label.text(), each.label, unit});
  for (const std::int64_t day : days) {
    Row& row = chart.rows.emplace_back(Row{has_bars ? Value::date(day) : LocalTime(day * one_day)});
    for (const auto& [label, figures] : series) {
      const auto next = figures->upper_bound(day);
      const bool is_known =
          figures->contains(day) || (!has_bars && next != figures->begin() && next != figures->end());
      row.push_back(is_known ? Value::of(std::prev(next)->second, unit) : Value());
    }
  }
}

}  // namespace

std::vector<Chart> period_charts(SystemPeriods systems, std::int64_t first_day, std::int64_t last_day) {
  std::vector<SystemSeries> cancelled;
  std::vector<SystemSeries> runtime;
  std::vector<SystemSeries> size;
  std::set<std::int64_t> days;
  std::set<std::int64_t> days_of_sizes;
  Message gaps;
  for (std::int64_t day = first_day; day <= last_day; ++day) days.insert(day);
  for (const SystemPeriod& system : systems) {
    const Message name = verbatim(system.name);
    cancelled.push_back({name, &system.cancelled});
    runtime.push_back({name, &system.runtime});
    if (!system.uncovered_days.empty())
      gaps = say("A day that the history does not cover has too short a bar, or none.");
    if (!system.growth) continue;
    size.push_back({system.is_size_in_memory ? say("{system}, in memory", name) : name, &system.size});
    for (const auto& [day, bytes] : system.size) days_of_sizes.insert(day);
  }
  std::vector<Chart> charts{
      {{"landscape_cancelled", landscape_section, say("Cancelled job runs a day"), {}, gaps}},
      {{"landscape_runtime", landscape_section, say("Runtime of all jobs a day"), {}, gaps}},
      {{"landscape_size", landscape_section, say("Size of the listed tables")}, Chart::Kind::lines}};
  fill(charts[0], cancelled, Unit::count, days);
  fill(charts[1], runtime, Unit::seconds, days);
  fill(charts[2], size, Unit::bytes, days_of_sizes);
  return charts;
}

}  // namespace basiscope
