#include "schedule/habit.hpp"

#include <algorithm>

#include "sap/housekeeping_programs.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

/// Fewer starts than these may be evenly spaced by chance.
constexpr std::size_t fewest_starts = 6;
/// Runs that follow each other for less time than this are one piece of work. Longer rows are office hours.
constexpr Seconds longest_row = 4 * one_hour;

/// Runs that follow each other closely.
struct RunsInARow {
  UtcTime first;
  UtcTime last;
  std::int64_t runs = 1;
};

using Rows = std::vector<RunsInARow>;

/// A run that starts up to `pause` after the one before has ended belongs to its row. A job that never ends
/// long before its next day still has a row for each.
Rows rows_of_runs(std::span<const Interval> runs, Seconds pause) {
  Rows rows;
  UtcTime end;
  for (const Interval run : runs) {
    if (rows.empty() || run.from - std::min(end, rows.back().last + longest_row) > pause) {
      rows.push_back({run.from, run.from});
    } else {
      rows.back() = {rows.back().first, run.from, rows.back().runs + 1};
    }
    end = std::max({end, run.from, run.to});
  }
  return rows;
}

/// The usual gap, if at least seven in ten gaps are about that long. A daily job's days of rest count as
/// neither.
Seconds even_gap(const std::vector<UtcTime>& starts) {
  if (starts.size() < fewest_starts) return 0;
  Sample gaps;
  for (std::size_t i = 1; i < starts.size(); ++i) gaps.add(starts[i] - starts[i - 1]);
  const Seconds usual = gaps.median();
  // A job that waits for conditions starts at another time each night.
  const Seconds days = (usual + one_day / 2) / one_day * one_day;
  const bool by_days = days > 0 && std::abs(usual - days) <= one_day / 8;
  const Seconds period = by_days ? days : (usual + one_minute / 2) / one_minute * one_minute;
  const Seconds tolerance = by_days ? one_day / 8 : std::max(usual / 20, std::min(usual / 4, one_minute));
  std::size_t even = 0;
  std::size_t rests = 0;
  std::size_t punctual = 0;
  for (std::size_t i = 1; i < starts.size(); ++i) {
    const Seconds gap = starts[i] - starts[i - 1];
    const bool is_even = std::abs(gap - usual) <= tolerance;
    even += is_even ? 1 : 0;
    punctual += std::abs(clock_shift(0, gap)) <= one_hour / 2 ? 1 : 0;
    rests +=
        !is_even && period == one_day && gap > one_day && std::abs(clock_shift(0, gap)) <= tolerance ? 1 : 0;
  }
  // Someone who starts a report on a few afternoons keeps no time.
  if (by_days && even < fewest_starts && punctual * 10 < gaps.size() * 7) return 0;
  return usual < one_minute - 2 || even * 10 < (gaps.size() - rests) * 7 ? 0 : period;
}

/// It runs at the same few times each day or each week, though not at even steps.
bool repeats_its_times(const std::vector<UtcTime>& starts) {
  constexpr Seconds tolerance = 10 * one_minute;
  constexpr std::int64_t most_a_day = 6;
  if (starts.size() < fewest_starts ||
      std::ssize(starts) > most_a_day * ((starts.back() - starts.front()) / one_day + 1))
    return false;
  for (const Seconds cycle : {one_day, one_week}) {
    std::size_t compared = 0;
    std::size_t repeated = 0;
    for (const UtcTime start : starts) {
      if (start - cycle + tolerance < starts.front()) continue;
      ++compared;
      repeated += *std::lower_bound(starts.begin(), starts.end(), start - cycle - tolerance) <=
                          start - cycle + tolerance
                      ? 1
                      : 0;
    }
    if (compared >= 3 && repeated * 10 >= compared * 8) return true;
  }
  return false;
}

/// It ran on few of the days that it could have.
bool comes_in_bursts(std::span<const Interval> runs, const Snapshot& data) {
  const Seconds span = runs.back().from - runs.front().from;
  if (span < one_day / 2)
    return runs.size() < runs_to_learn_from && data.last_job_activity - runs.back().from > one_day;
  std::int64_t days = 0;
  for (auto run = runs.begin(); run != runs.end(); ++days) {
    const UtcTime next_day = run->from + (one_day - one_hour);
    run = std::partition_point(run + 1, runs.end(), [&](Interval each) { return each.from < next_day; });
  }
  return days * 3 <= span / one_day + 1 && runs.size() < runs_to_learn_from;
}

/// By the latest of `rows`, so that a move is learned within days, and a single late start is not.
void learn_time(std::span<const RunsInARow> rows, const Snapshot& data, Habit& habit) {
  constexpr std::size_t latest = 7;
  rows = rows.last(std::min(latest, rows.size()));
  const Seconds near = data.local(rows[rows.size() / 2].first).time_of_day();
  Sample shifts;
  Sample runs;
  Sample steps;
  for (const RunsInARow& row : rows) {
    shifts.add(one_day + clock_shift(near, data.local(row.first).time_of_day()));
    runs.add(row.runs);
    if (row.runs > 1) steps.add((row.last - row.first) / (row.runs - 1));
  }
  habit.times.push_back({(near + shifts.median()) % one_day, runs.median(), steps.median()});
  habit.scatter = std::max(
      {habit.scatter, shifts.percentile(80) - shifts.median(), shifts.median() - shifts.percentile(20)});
}

/// Each time of day around which three or more rows began.
void learn_times(const Rows& rows, const Snapshot& data, Habit& habit) {
  std::vector<Rows> by_time;
  for (const RunsInARow& row : rows) {
    const auto same = std::find_if(by_time.begin(), by_time.end(), [&](const Rows& others) {
      return std::abs(clock_shift(data.local(others.back().first).time_of_day(),
                                  data.local(row.first).time_of_day())) <= one_hour / 2;
    });
    (same == by_time.end() ? by_time.emplace_back() : *same).push_back(row);
  }
  for (const Rows& each : by_time) {
    if (each.size() >= 3) learn_time(each, data, habit);
  }
  std::sort(habit.times.begin(), habit.times.end(), [](DailyTime a, DailyTime b) { return a.at < b.at; });
}

bool ran_only_at_month_ends(const Rows& rows, const Snapshot& data) {
  return rows.back().first - rows.front().first > 2 * one_week &&
         std::all_of(rows.begin(), rows.end(),
                     [&](const RunsInARow& row) { return is_near_month_end(data.local(row.first)); });
}

}  // namespace

Seconds Habit::spacing() const {
  Seconds least = period;
  for (std::size_t i = 0; times.size() > 1 && i < times.size(); ++i)
    least = std::min(least, (times[(i + 1) % times.size()].at - times[i].at + one_day) % one_day);
  return std::max<Seconds>(least, 1);
}

bool is_near_month_end(LocalTime time) {
  const int day = calendar_date(time.day()).day;
  return day >= 24 || day <= 6;
}

Habit learn_habit(std::span<const Interval> runs, const Snapshot& data) {
  const auto is_no_week_apart = [](Interval a, Interval b) {
    return std::abs(b.from - a.from - one_week) > 10 * one_minute;
  };
  // SAP often keeps only three runs of a weekly job. That those keep their time so well is no chance.
  if (runs.size() >= 3 && runs.size() < fewest_starts &&
      std::adjacent_find(runs.begin(), runs.end(), is_no_week_apart) == runs.end())
    return {JobKind::regular, one_week, {{data.local(runs.back().from).time_of_day()}}};
  if (runs.size() < fewest_starts) return {};
  std::vector<UtcTime> starts;
  starts.reserve(runs.size());
  for (const Interval run : runs) starts.push_back(run.from);
  const Seconds step = even_gap(starts);
  const bool is_frequent = step > 0 && step < one_day / 2;
  if (is_frequent && comes_in_bursts(runs, data)) return {JobKind::burst};

  const Rows rows = rows_of_runs(runs, std::max(one_hour, is_frequent ? 2 * step : 0));
  Sample lengths;
  starts.clear();
  for (const RunsInARow& row : rows) {
    lengths.add(row.last - row.first);
    starts.push_back(row.first);
  }
  const bool is_long = lengths.median() >= longest_row;
  if (is_frequent && (is_long || rows.size() <= 2)) return {JobKind::regular, step};
  if (is_long) return {};

  Habit habit{JobKind::regular, even_gap(starts)};
  if (habit.period > 0 && habit.period % one_day == 0) {
    learn_time(rows, data, habit);
  } else if (habit.period == 0 && repeats_its_times(starts) && !comes_in_bursts(runs, data)) {
    learn_times(rows, data, habit);
    habit.period = habit.times.empty() ? 0 : one_day;
  }
  if (habit.period == one_day && ran_only_at_month_ends(rows, data)) return {JobKind::month_end, one_month};
  return habit.period > 0 ? habit : Habit();
}

}  // namespace basiscope
