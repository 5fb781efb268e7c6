#include "schedule/kind.hpp"

#include <set>

#include "sap/clock_changes.hpp"
#include "sap/housekeeping_programs.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

/// The latest first.
using Slots = std::vector<UtcTime>;
/// Fewer runs than these show no rhythm.
constexpr std::size_t fewest_slots = 6;

/// The usual gap, if at least seven in ten gaps are about that long. A weekend's rest counts as neither.
Seconds regular_gap(const Slots& slots) {
  if (slots.size() < fewest_slots) return 0;
  Sample gaps;
  for (std::size_t i = 1; i < slots.size(); ++i) gaps.add(slots[i - 1] - slots[i]);
  const Seconds usual = gaps.median();
  // A job that waits for conditions starts at another time each night.
  const Seconds days = (usual + one_day / 2) / one_day * one_day;
  const bool by_days = days > 0 && std::abs(usual - days) <= one_day / 8;
  const Seconds period = by_days ? days : (usual + one_minute / 2) / one_minute * one_minute;
  const Seconds tolerance = by_days ? one_day / 8 : std::max(usual / 20, std::min(usual / 4, one_minute));
  std::size_t regular = 0;
  std::size_t rests = 0;
  for (std::size_t i = 1; i < slots.size(); ++i) {
    const Seconds gap = slots[i - 1] - slots[i];
    regular += std::abs(gap - usual) <= tolerance ? 1 : 0;
    rests += period == one_day && std::abs(gap - 3 * one_day) <= tolerance ? 1 : 0;
  }
  return usual < one_minute - 2 || regular * 10 < (gaps.size() - rests) * 7 ? 0 : period;
}

/// It runs at the same few times each day or each week, though not at even steps.
bool repeats_its_times(const Slots& slots) {
  constexpr Seconds tolerance = 10 * one_minute;
  constexpr std::int64_t most_a_day = 6;
  if (slots.size() < fewest_slots ||
      std::ssize(slots) > most_a_day * ((slots.front() - slots.back()) / one_day))
    return false;
  for (const Seconds cycle : {one_day, one_week}) {
    std::size_t compared = 0;
    std::size_t repeated = 0;
    for (const UtcTime slot : slots) {
      if (slot - cycle + tolerance < slots.back()) break;
      const auto before = std::partition_point(slots.begin(), slots.end(),
                                               [&](UtcTime each) { return each > slot - cycle + tolerance; });
      ++compared;
      repeated += before != slots.end() && *before >= slot - cycle - tolerance ? 1 : 0;
    }
    if (compared >= 3 && repeated * 10 >= compared * 8) return true;
  }
  return false;
}

/// It ran on few of the days that it could have.
bool comes_in_bursts(const Series& series, const Snapshot& data) {
  const UtcTime first = series.runs.front()->when();
  const UtcTime last = series.runs.back()->when();
  if (last - first < one_day / 2) return data.last_job_activity - last > one_day;
  std::int64_t days = 0;
  for (auto run = series.runs.begin(); run != series.runs.end(); ++days) {
    const UtcTime next_day = (*run)->when() + (one_day - one_hour);
    run = std::partition_point(run + 1, series.runs.end(),
                               [&](const JobRun* each) { return each->when() < next_day; });
  }
  return days * 3 <= (last - first) / one_day + 1 && days * 1000 > std::ssize(series.runs);
}

bool runs_only_at_month_end(const Series& series, const Snapshot& data) {
  const auto near = [&](UtcTime time) { return is_near_month_end(data.local(time)); };
  if (!std::all_of(series.runs.begin(), series.runs.end(),
                   [&](const JobRun* run) { return near(run->when()); }))
    return false;
  // That it has not run since is no proof, because it may have stopped. That it did not run before is, if the
  // export reaches back so far.
  const UtcTime first = series.runs.front()->when();
  if (series.runs.back()->when() - first > 2 * one_week) return true;
  const auto regulars = [&](UtcTime before) {
    return std::count_if(data.jobs.begin(), data.jobs.end(), [&](JobRuns other) {
      return other.size() >= fewest_slots && other.back().when() > first && other.front().when() < before;
    });
  };
  if (regulars(first - 4 * one_day) * 3 >= regulars(UtcTime::max())) return true;
  // A close is over after the first days of the month.
  const int last_day = calendar_date(data.local(series.runs.back()->when()).day()).day;
  return (last_day <= 4 || last_day >= 28) && regulars(first - one_week) > 0;
}

/// A periodic job has one released successor, or two if it was scheduled twice. One that follows others has
/// few different predecessors.
bool is_shared_name(const Series& series, const Snapshot& data) {
  constexpr std::size_t many = 3;
  constexpr std::size_t latest = 200;
  const std::span<const JobRun* const> runs =
      std::span(series.runs).last(std::min(latest, series.runs.size()));
  std::set<Name> predecessors;
  std::set<UtcTime> successors;
  for (const JobRun* run : runs) {
    if (run->status == JobStatus::released && data.definition(*run).period > 0)
      successors.insert(run->planned);
    if (data.definition(*run).event == Name::none) continue;
    for (const JobLink& link : records_of(data.job_links, run->key()))
      predecessors.insert(link.predecessor.name);
  }
  return successors.size() >= many || predecessors.size() >= many;
}

}  // namespace

bool is_near_month_end(LocalTime time) {
  const int day = calendar_date(time.day()).day;
  return day >= 24 || day <= 6;
}

Habit habit_of(const Series& series, const Snapshot& data) {
  constexpr std::size_t most_slots = 100;
  if (is_shared_name(series, data)) return {JobKind::shared};
  Slots slots;
  for (auto run = series.runs.rbegin(); run != series.runs.rend() && slots.size() < most_slots; ++run) {
    const JobDefinition& definition = data.definition(**run);
    if (definition.period > 0) return {JobKind::periodic, definition.period};
    if (definition.event != Name::none) return {JobKind::triggered};
    if (const UtcTime slot = slot_of(**run); slot && !may_come_twice(slot, data.zone)) slots.push_back(slot);
  }
  Seconds period = regular_gap(slots);
  if (period == 0 && repeats_its_times(slots) && !comes_in_bursts(series, data)) period = one_day;
  if (period > 0 && period < one_day / 2 && comes_in_bursts(series, data)) return {JobKind::burst};
  if (period == one_day && runs_only_at_month_end(series, data)) return {JobKind::month_end, one_month};
  return {period > 0 ? JobKind::regular : JobKind::ad_hoc, period};
}

}  // namespace basiscope
