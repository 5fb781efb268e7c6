#include "planning/replay.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "analysis/schedule_words.hpp"
#include "facts/complete_runs.hpp"
#include "planning/comparison.hpp"
#include "schedule/deadline.hpp"
#include "schedule/job_group.hpp"
#include "util/parallel.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

const Context& fit_for_replay(const Context& context) {
  if (const std::string columns = lacks_for_replay(context.data); !columns.empty())
    throw Failure(
        {.cause = "a replay needs the columns " + columns + ", which the export lacks",
         .remedy = say("Export TBTCO with them, and with JOBCLASS, EXECSERVER, EVENTID and EVENTPARM.")});
  return context;
}

std::string in_words(const Delays& delays) {
  return delays.late_starts == 0
             ? "no run starts late"
             : fmt::format("{} late and {} {} in all",
                           counted(delays.late_starts, "run starts", "runs start"),
                           delays.late_starts == 1 ? "waits" : "wait", format_duration(delays.wait));
}

/// With the other changes, for one process more at a time, until more stop helping.
void add_process_sweep(const Context& context, const Workload& workload, const BatchModel& changed,
                       Report& report) {
  constexpr std::size_t most_points = 13;
  constexpr std::size_t at_once = 2;
  std::vector<Delays> points;
  const auto has_levelled = [&] {
    return points.size() >= 2 &&
           (points.back().wait * 100 <= points.front().wait ||
            (points.size() >= 2 * at_once && points.back().wait == points[points.size() - 3].wait));
  };
  while (points.size() < most_points && !has_levelled()) {
    const std::size_t first = points.size();
    points.resize(first + at_once);
    parallel_for(at_once, context.threads, [&](std::size_t i) {
      BatchModel batch = changed;
      for (Capacity& server : batch.servers) add_processes(server, static_cast<std::int64_t>(first + i));
      points[first + i] = workload.tally(batch.simulate());
    });
  }
  if (points.front().wait == 0) return;
  while (points.size() > 2 && points.back().wait == points[points.size() - 2].wait &&
         points.back().missed_deadlines == points[points.size() - 2].missed_deadlines)
    points.pop_back();
  Table table{"replay_sweep",
              replay_section,
              say("With more processes on each instance than it has today"),
              {{"more", say("More processes"), Unit::count},
               {"late_wait_s", say("Waiting"), Unit::seconds},
               {"late_starts", say("Late starts"), Unit::count},
               {"missed_deadlines", say("Missed deadlines"), Unit::count}}};
  Chart chart{{table.id,
               replay_section,
               say("Where more processes stop helping"),
               {table.columns[0], table.columns[1]}},
              Chart::Kind::lines};
  for (std::int64_t more = 0; const Delays& point : points) {
    chart.rows.push_back({more, Value::seconds(point.wait)});
    table.rows.push_back({more++, Value::seconds(point.wait), point.late_starts,
                          when(workload.has_deadlines(), point.missed_deadlines)});
  }
  const Seconds gain = points.front().wait - points.back().wait;
  const auto enough = std::find_if(points.begin(), points.end(), [&](const Delays& each) {
    return (points.front().wait - each.wait) * 10 >= gain * 9;
  });
  if (gain > 0)
    report.metrics.push_back(
        {{"schedule.useful_processes", say("Further processes that bring nine tenths of the gain"),
          std::int64_t{enough - points.begin()}},
         replay_section,
         Metric::Rank::detail,
         Metric::Basis::calculated});
  report.main_tables.push_back(table.id);
  report.add(std::move(table));
  report.add(std::move(chart));
}

void warn_of_lost_successors(const Context& context, const Workload& workload, const BatchModel& changed,
                             Report& report) {
  std::vector<bool> is_gone(changed.requests.size());
  std::set<std::string> lost;
  for (std::size_t i = 0; const RunRequest& request : changed.requests) {
    is_gone[i] = request.is_dropped ||
                 (request.after != RunRequest::none && is_gone[static_cast<std::size_t>(request.after)]);
    if (is_gone[i] && !request.is_dropped)
      lost.insert(job_label(*workload.runs[i], context.data) +
                  (workload.duty(workload.runs[i]->name).critical ? " (critical)" : ""));
    ++i;
  }
  if (!lost.empty())
    report.warnings.push_back({.cause = "these jobs follow a dropped one, so they do not run either: " +
                                        join_some({lost.begin(), lost.end()}, 8)});
}

}  // namespace

Replay::Replay(const Context& context, const JobSettings& settings, Interval asked, Report& report)
    : context_(fit_for_replay(context)),
      settings_(settings),
      workload(workload_of(period_of(asked, report))) {
  note_process_lists(context.facts, report);
  report.matched_rows = workload.tally(workload.observed).runs;
  if (report.matched_rows == 0)
    throw Failure({.cause = say("no run that has started was planned in this time"),
                   .remedy = say("Choose another period, or export the runs of those days.")});
  warn_of_unknown_servers(context.facts, report);
  warn_of_unknown_jobs(context.data, settings.duties, report);
}

Interval Replay::period_of(Interval asked, Report& report) const {
  const Snapshot& data = context_.data;
  const UtcTime from = std::max(occupancy_.window().from, start_of_all_classes(data));
  if (asked.from && asked.from < from - one_day) {
    report.warnings.push_back(
        {.cause = fmt::format("before {}, the export lacks runs that clean-up has deleted, so the replay of "
                              "those days has too little waiting",
                              context_.at(from)),
         .remedy = say("Begin the period after that.")});
  }
  const UtcTime to = asked.to ? std::min(asked.to, context_.now) : context_.now;
  return {asked.from ? std::max(asked.from, occupancy_.window().from - 366 * one_day) : from - one_hour, to};
}

void Replay::add_match(Report& report) const {
  constexpr Seconds near = 5 * one_minute;
  const Delays real = workload.tally(workload.observed);
  const Delays simulated = workload.tally(unchanged);
  std::int64_t matching = 0;
  for (std::size_t i = 0; i < unchanged.size(); ++i)
    matching += workload.is_counted(i, workload.period) &&
                        std::abs(unchanged[i].busy.from - workload.observed[i].busy.from) <= near
                    ? 1
                    : 0;
  const double share = ratio(matching, real.runs);
  report.metrics.insert(
      report.metrics.end(),
      {{{"schedule.observed_late_starts", say("Late starts, really"), real.late_starts},
        {},
        Metric::Rank::in_a_table},
       {{"schedule.observed_late_wait_s", say("Waiting, really"), Value::seconds(real.wait)},
        {},
        Metric::Rank::in_a_table},
       {{"schedule.match", say("Replayed starts within 5 min of the real ones"), Value::share(share)},
        replay_section,
        Metric::Rank::headline}});
  report.verdict = fmt::format("Without a change, the replay {} what happened: {} against {} in reality.",
                               simulated.matches(real) ? "matches" : "DOES NOT MATCH",
                               counted(simulated.late_starts, "late start"), format_count(real.late_starts));
  if (!simulated.matches(real)) {
    report.warnings.push_back(
        {.cause = fmt::format("the unchanged replay has {} of waiting, and the real runs had {}, so do not "
                              "rely on its figures",
                              format_duration(simulated.wait), format_duration(real.wait)),
         .remedy =
             say("Give each instance's processes under [[server]] in the config, and export all jobs with "
                 "JOBCLASS and EXECSERVER. Jobs may also have waited for other reasons.")});
  }
  std::vector<std::string> assumed;
  for (const ServerLoad* server : workload.servers) {
    if (server->source != ServerLoad::Source::config)
      assumed.push_back(
          fmt::format("{} up to {}", server_label(*server, context_.data), server->capacity.most()));
  }
  if (!assumed.empty())
    report.assumptions.push_back(
        fmt::format("The config does not give these instances' processes, so they are inferred: {}.",
                    join_some(assumed, 8)));
  if (workload.inferred_targets > 0)
    report.assumptions.push_back(
        fmt::format("{} always ran on one instance, and so must run there. EXECSERVER would tell.",
                    counted(workload.inferred_targets, "job")));
  if (!context_.data.has_job_field("EVENTPARM"))
    report.gaps.push_back(
        gap("Which jobs follow others, and so move with them?", TableId::jobs, "EVENTID and EVENTPARM"));
  if (!context_.data.has_job_field("JOBCLASS"))
    report.gaps.push_back(gap("Which jobs go first?", TableId::jobs, "JOBCLASS"));
  report.assumptions.emplace_back(
      "Runtimes are taken as fixed, although more parallel work can slow a database. So are the times at "
      "which events and external schedulers started jobs.");
}

void Replay::report_on(const std::vector<Placement>& changed, const std::string& change,
                       Report& report) const {
  add_match(report);
  const Delays after = workload.tally(changed);
  report.verdict += change.empty() ? "" : fmt::format(" With {}, {}.", change, in_words(after));
  const auto add = [&](const char* key, const char* label, Value value) {
    report.metrics.push_back({{fmt::format("schedule.{}", key), label, std::move(value)},
                              replay_section,
                              Metric::Rank::headline,
                              Metric::Basis::calculated});
  };
  add("late_starts", "Late starts", after.late_starts);
  add("late_wait_s", "Waiting", Value::seconds(after.wait));
  const bool has_deadlines = workload.has_deadlines();
  if (has_deadlines && after.missed_deadlines == 0 && !change.empty() &&
      !context_.data.has_job_field("EVENTPARM")) {
    report.verdict +=
        " Whether the deadlines hold is not known: without EVENTPARM, the export does not show which jobs "
        "follow others.";
  } else if (has_deadlines) {
    add("missed_deadlines", "Missed deadlines", after.missed_deadlines);
    const std::int64_t missed_before = workload.tally(unchanged).missed_deadlines;
    report.verdict += fmt::format(
        " {} missed{}.",
        after.missed_deadlines == 0 ? "No deadline is"
                                    : counted(after.missed_deadlines, "deadline is", "deadlines are"),
        missed_before == after.missed_deadlines
            ? ""
            : fmt::format(", against {} without the change", format_count(missed_before)));
  }
  if (std::any_of(changed.begin(), changed.end(),
                  [](const Placement& each) { return each.due && each.server == RunRequest::none; }))
    report.warnings.push_back(
        {.cause = say("some runs never find a process, and count as waiting until a week after the others"),
         .remedy = say("Leave each instance more processes than it reserves for class A.")});

  Table table{"replay",
              replay_section,
              fmt::format("Runs planned from {} to {}", context_.at(workload.period.from),
                          context_.at(workload.period.to)),
              {{"case", say("Case")},
               {"runs", say("Runs"), Unit::count},
               {"late_starts", say("Late starts"), Unit::count},
               {"late_wait_s", say("Waiting"), Unit::seconds},
               {"longest_s", say("Longest wait"), Unit::seconds},
               {"missed_deadlines", say("Missed deadlines"), Unit::count}}};
  for (const auto& [label, placed] : {std::pair("What happened", &workload.observed),
                                      {"Replay, as it is", &unchanged},
                                      {"Replay, with the change", &changed}}) {
    const Delays each = workload.tally(*placed);
    if (table.rows.size() < 2 || !change.empty())
      table.rows.push_back({label, each.runs, each.late_starts, Value::seconds(each.wait),
                            Value::seconds(each.longest), when(has_deadlines, each.missed_deadlines)});
  }
  report.main_tables.push_back(table.id);
  report.add(std::move(table));
  const Comparison comparison{context_, workload, unchanged, changed, !change.empty()};
  comparison.add_waits_by_hour(report);
  comparison.add_timelines(report);
  comparison.add_deadlines(report);
  comparison.add_chains(report);
  comparison.add_holders(jobs, report);
}

void analyse_replay(const Context& context, const JobSettings& settings, Interval asked,
                    const WhatIf& what_if, Report& report) {
  const Replay replay(context, settings, asked, report);
  const BatchModel changed = what_if.apply(replay.workload, replay.jobs, context.data);
  const std::string change = what_if.describe();
  replay.report_on(change.empty() ? replay.unchanged : changed.simulate(), change, report);
  warn_of_lost_successors(context, replay.workload, changed, report);
  WhatIf others = what_if;
  others.more_processes.clear();
  add_process_sweep(context, replay.workload, others.apply(replay.workload, replay.jobs, context.data),
                    report);
}

}  // namespace basiscope
