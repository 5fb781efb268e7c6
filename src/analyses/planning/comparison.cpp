#include "planning/comparison.hpp"

#include <algorithm>

#include "analysis/schedule_words.hpp"
#include "schedule/job_group.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

/// The ends of something that recurs.
struct Ends {
  /// From the midnight before each was due.
  Sample times;
  std::int64_t missed = 0;

  void add(UtcTime end, UtcTime due, const Snapshot& data) {
    if (end) times.add(data.local(end).seconds() - data.local(due).day() * one_day + one_day);
  }
  /// To the minute.
  std::optional<Seconds> at(unsigned percent) {
    return times.empty() ? std::nullopt : std::optional(times.percentile(percent) / one_minute * one_minute);
  }

  Value shown_at(unsigned percent) {
    const std::optional<Seconds> end = at(percent);
    if (!end) return {};
    Value time = Value::clock(*end % one_day);
    const std::int64_t days = *end / one_day - 1;
    if (days == 0) return time;
    return days < 0 ? say("{time} (-{days} d)", time, -days) : say("{time} (+{days} d)", time, days);
  }
};

/// Without the change and with it, by job and time of day.
using EndsByJob = std::map<std::pair<std::string, Seconds>, std::pair<Ends, Ends>>;

}  // namespace

void Comparison::add_columns(Table& table, const TableColumn& column) const {
  table.columns.push_back(column);
  if (has_change) table.columns.push_back({column.key + "_after", say("With the change"), column.unit});
}

void Comparison::add_cells(Row& row, Value was, Value is) const {
  row.push_back(std::move(was));
  if (has_change) row.push_back(std::move(is));
}

void Comparison::add_chains(Report& report) const {
  std::map<std::uint32_t, std::pair<UtcTime, UtcTime>> last_ends;
  for (std::size_t i = 0; i < workload.runs.size(); ++i) {
    if (workload.roots[i] == i || !workload.is_counted(workload.roots[i], workload.period)) continue;
    auto& [was, is] = last_ends[workload.roots[i]];
    was = std::max(was, before[i].busy.to);
    is = std::max(is, after[i].busy.to);
  }
  EndsByJob chains;
  for (const auto& [root, ends] : last_ends) {
    const UtcTime due = workload.due(root);
    const Seconds start = context.data.local(due).time_of_day();
    auto& [was, is] = chains[{job_label(*workload.runs[root], context.data), start - start % (one_hour / 4)}];
    was.add(ends.first, due, context.data);
    is.add(ends.second, due, context.data);
  }
  Table table{"replay_chains",
              replay_section,
              say("When chains end"),
              {{"job", say("First job")}, {"planned", say("Planned")}, {"runs", say("Runs"), Unit::count}}};
  add_columns(table, {"end", say("Usual end")});
  add_columns(table, {"latest_end", say("Latest end")});
  for (const bool changed_ones : {true, false}) {
    for (auto& [key, ends] : chains) {
      auto& [was, is] = ends;
      if ((was.at(50) != is.at(50) || was.at(100) != is.at(100)) != changed_ones) continue;
      Row& row = table.rows.emplace_back(
          Row{key.first, Value::clock(key.second), static_cast<std::int64_t>(was.times.size())});
      for (const unsigned percent : {50U, 100U}) add_cells(row, was.shown_at(percent), is.shown_at(percent));
    }
  }
  report.add(std::move(table));
}

void Comparison::add_deadlines(Report& report) const {
  if (!workload.has_deadlines()) return;
  EndsByJob by_job;
  for (std::size_t i = 0; i < workload.runs.size(); ++i) {
    const UtcTime deadline = workload.deadlines[i];
    if (!deadline || !workload.is_counted(i, workload.period)) continue;
    auto& [was, is] =
        by_job[{job_label(*workload.runs[i], context.data), context.data.local(deadline).time_of_day()}];
    for (const auto& [ends, placed] : {std::pair(&was, before[i]), std::pair(&is, after[i])}) {
      ends->add(placed.busy.to, deadline, context.data);
      ends->missed += workload.misses_deadline(i, placed) ? 1 : 0;
    }
  }
  Table table{"replay_deadlines",
              replay_section,
              say("Deadlines"),
              {{"job", say("Job")}, {"deadline", say("Deadline")}, {"runs", say("Runs"), Unit::count}},
              say("A run that is cancelled or does not run misses its deadline. +1 d is the day after the "
                  "deadline.")};
  add_columns(table, {"missed", say("Missed"), Unit::count});
  add_columns(table, {"latest_end", say("Latest end")});
  std::vector<std::pair<EndsByJob::key_type, EndsByJob::mapped_type>> worst_first(by_job.begin(),
                                                                                  by_job.end());
  std::stable_sort(worst_first.begin(), worst_first.end(), [](const auto& a, const auto& b) {
    return std::pair(a.second.second.missed, a.second.first.missed) >
           std::pair(b.second.second.missed, b.second.first.missed);
  });
  for (auto& [key, ends] : worst_first) {
    auto& [was, is] = ends;
    Row& row = table.rows.emplace_back(
        Row{key.first, Value::clock(key.second), static_cast<std::int64_t>(was.times.size())});
    add_cells(row, was.missed, is.missed);
    add_cells(row, was.shown_at(100), is.shown_at(100));
  }
  if (!table.rows.empty()) report.main_tables.push_back(table.id);
  report.add(std::move(table));
}

void Comparison::add_holders(Report& report) const {
  constexpr std::size_t most = 12;
  // By server, up to each minute: the minutes in which some run waited for it.
  const auto minute_of = [&](UtcTime time) {
    return static_cast<std::size_t>(
        (std::clamp(time, workload.period.from, workload.period.to) - workload.period.from) / one_minute);
  };
  std::vector short_of(workload.servers.size(), std::vector<std::int64_t>(minute_of(workload.period.to) + 1));
  for (std::size_t server = 0; std::vector<std::int64_t> & by_minute : short_of) {
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (before[i].delay() < notable_delay || !workload.batch.may_run(workload.batch.requests[i], server))
        continue;
      ++by_minute[minute_of(before[i].due)];
      --by_minute[minute_of(before[i].busy.from)];
    }
    for (std::int64_t waiting = 0, minutes = 0; std::int64_t & each : by_minute) {
      waiting += std::exchange(each, minutes);
      minutes += waiting > 0 ? 1 : 0;
    }
    ++server;
  }
  std::vector<std::pair<Seconds, const TimedJob*>> holders;
  for (const TimedJob& job : jobs) {
    if (job.period > 0 || job.requests.size() < 2) continue;
    Seconds held = 0;
    for (const std::uint32_t i : job.requests) {
      if (before[i].server == RunRequest::none) continue;
      const std::vector<std::int64_t>& minutes = short_of[static_cast<std::size_t>(before[i].server)];
      held += (minutes[minute_of(before[i].busy.to)] - minutes[minute_of(before[i].busy.from)]) * one_minute;
    }
    if (held > 0) holders.emplace_back(held, &job);
  }
  Table table{"replay_holders",
              replay_section,
              say("Jobs worth moving"),
              {{"job", say("Job")},
               {"planned", say("Planned")},
               {"held_s", say("Ran while others waited"), Unit::seconds}},
              say("Of those that run at most once a day, without the change.")};
  keep_first(holders, most, table, [](const auto& a, const auto& b) {
    return std::pair(b.first, a.second) < std::pair(a.first, b.second);
  });
  table.left_out = 0;
  for (const auto& [held, job] : holders)
    table.rows.push_back({job_label(*workload.runs[job->requests.back()], context.data),
                          Value::clock(job->usual_start), Value::seconds(held)});
  report.add(std::move(table));
}

void Comparison::add_waits_by_hour(Report& report) const {
  Chart chart{{"replay_by_hour",
               replay_section,
               say("Waiting, by the hour in which runs were due"),
               {{"hour", say("Hour"), Unit::count}}},
              Chart::Kind::steps};
  add_columns(chart, {"wait_s", say("As it is"), Unit::seconds});
  std::array<std::array<Seconds, 24>, 2> waits{};
  for (std::size_t i = 0; i < before.size(); ++i) {
    for (std::size_t side = 0; side < 2 && workload.is_counted(i, workload.period); ++side) {
      const Placement& each = side == 0 ? before[i] : after[i];
      if (each.delay() >= notable_delay)
        waits[side][static_cast<std::size_t>(context.data.local(each.due).time_of_day() / one_hour)] +=
            each.delay();
    }
  }
  for (std::size_t hour = 0; hour <= 24; ++hour)
    add_cells(chart.rows.emplace_back(Row{static_cast<std::int64_t>(hour)}),
              Value::seconds(waits[0][std::min<std::size_t>(hour, 23)]),
              Value::seconds(waits[1][std::min<std::size_t>(hour, 23)]));
  report.add(std::move(chart));
}

void Comparison::add_timed_jobs(Report& report) const {
  std::map<std::string, std::pair<const TimedJob*, std::int64_t>> by_label;
  for (const TimedJob& job : jobs) {
    const std::int64_t runs = std::count_if(job.requests.begin(), job.requests.end(), [&](std::uint32_t i) {
      return workload.is_counted(i, workload.period);
    });
    if (runs > 0)
      by_label.try_emplace(job_label(*workload.runs[job.requests.back()], context.data), &job, 0)
          .first->second.second += runs;
  }
  Table table{"replay_jobs",
              replay_section,
              say("Jobs that start by time"),
              {{"job", say("Job")},
               {"planned", say("Last planned for")},
               {"period_s", say("Every"), Unit::seconds},
               {"runs", say("Runs"), Unit::count}},
              say("These can be moved. A job that follows another moves with it.")};
  for (const auto& [label, entry] : by_label) {
    const auto [job, runs] = entry;
    if (table.rows.size() == context.row_limit) break;
    table.rows.push_back(
        {label, Value::clock(job->usual_start), when(job->period > 0, Value::seconds(job->period)), runs});
  }
  table.left_out = std::ssize(by_label) - std::ssize(table.rows);
  report.add(std::move(table));
}

}  // namespace basiscope
