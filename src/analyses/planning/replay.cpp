#include "planning/replay.hpp"

#include <algorithm>

#include "analysis/schedule_words.hpp"
#include "facts/complete_runs.hpp"
#include "options/named.hpp"
#include "planning/comparison.hpp"
#include "planning/day_names.hpp"
#include "schedule/job_group.hpp"
#include "util/parallel.hpp"

namespace basiscope {
namespace {

const Context& fit_for_replay(const Context& context) {
  if (const std::string columns = lacks_for_replay(context.data); !columns.empty())
    throw Failure(
        {.cause = say("a replay needs the columns {columns}, which the export lacks", columns),
         .remedy = say("Export TBTCO with them, and with JOBCLASS, EXECSERVER, EVENTID and EVENTPARM.")});
  return context;
}

/// With the other changes, for one process more at a time, until more stop helping. `as_it_is` is the result
/// with none more. All are without the downtimes, which `lacks_downtime` says make a difference.
void add_process_sweep(const Context& context, const Workload& workload, const BatchModel& changed,
                       const Delays& as_it_is, bool lacks_downtime, Report& report) {
  constexpr std::size_t most_points = 13;
  constexpr std::size_t at_once = 2;
  if (as_it_is.wait == 0) return;
  std::vector<Delays> points{as_it_is};
  const auto has_levelled = [&] {
    return points.size() >= 2 &&
           (points.back().wait * 100 <= points.front().wait ||
            (points.size() >= 2 * at_once && points.back().wait == points[points.size() - 3].wait));
  };
  while (points.size() < most_points && !has_levelled()) {
    const std::size_t first = points.size();
    points.resize((first / at_once + 1) * at_once);
    parallel_for(points.size() - first, context.threads, [&](std::size_t i) {
      points[first + i] = workload.tally(changed.simulate(
          {.more_processes = static_cast<std::int64_t>(first + i), .without_downtimes = true}));
    });
  }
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
  if (lacks_downtime) table.note = say("As if the system had not been down.");
  Chart chart{{table.id,
               replay_section,
               say("Where more processes stop helping"),
               {table.columns[0], table.columns[1]},
               table.note},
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
  // Where most of the waiting stays, it has another cause than the number of processes.
  if (gain * 10 >= as_it_is.wait)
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
  std::set<std::pair<std::string, bool>> lost;
  for (std::size_t i = 0; const RunRequest& request : changed.requests) {
    is_gone[i] = request.is_dropped ||
                 (request.after != RunRequest::none && is_gone[static_cast<std::size_t>(request.after)]);
    if (is_gone[i] && !request.is_dropped)
      lost.emplace(job_label(*workload.runs[i], context.data),
                   workload.duty(workload.runs[i]->name).critical);
    ++i;
  }
  if (lost.empty()) return;
  std::vector<Value> jobs;
  jobs.reserve(lost.size());
  for (const auto& [job, is_critical] : lost)
    jobs.push_back(is_critical ? Value(say("{job} (critical)", job)) : Value(job));
  report.warnings.push_back(
      {.cause = say("these jobs follow a dropped one, so they do not run either: {jobs}", listed(jobs, 8))});
}

Message missed_deadlines(std::int64_t missed, std::int64_t without_change) {
  if (missed == without_change)
    return missed == 0 ? say("No deadline is missed.")
                       : say("{missed:# deadline is|# deadlines are} missed.", missed);
  return missed == 0
             ? say("No deadline is missed, against {before} without the change.", without_change)
             : say("{missed:# deadline is|# deadlines are} missed, against {before} without the change.",
                   missed, without_change);
}

}  // namespace

Replay::Replay(const Context& context, const std::vector<JobDuty>& duties, const ReplayScope& asked,
               Report& report)
    : context_(fit_for_replay(context)),
      duties_(duties),
      night_(asked.night),
      workload(workload_of(period_of(asked.period, report))) {
  note_process_lists(context.facts, report);
  report.scrutiny.note_matches(real.runs);
  if (real.runs == 0)
    throw Failure({.cause = say("no run that has started was planned in this time"),
                   .remedy = say("Choose another period, or export the runs of those days.")});
  warn_of_unknown_servers(context.facts, report);
  warn_of_unknown_jobs(context.data, duties, report);
}

Interval Replay::period_of(Interval asked, Report& report) const {
  const Interval window = context_.facts.get<Occupancy>().window();
  const UtcTime from = std::max(window.from, start_of_all_classes(context_.data));
  if (asked.from && asked.from < from - one_day) {
    report.warnings.push_back(
        {.cause = say("before {time}, the export lacks runs that clean-up has deleted, so the replay of "
                      "those days has too little waiting",
                      context_.time(from)),
         .remedy = say("Begin the period after that.")});
  }
  const UtcTime to = asked.to ? std::min(asked.to, context_.now) : context_.now;
  return {asked.from ? std::max(asked.from, window.from - 366 * one_day) : from - one_hour, to};
}

bool Replay::is_due_to_downtime(const Delays& with, const Delays& without) const {
  // A long downtime must not hide a shortage that comes each night.
  constexpr Seconds notable_a_day = 30 * one_minute;
  const Seconds days = std::max<Seconds>(1, (workload.period.to - workload.period.from) / one_day);
  return with.wait > 0 && without.wait * 10 <= with.wait && without.wait < days * notable_a_day;
}

void Replay::add_downtimes(Report& report) const {
  const Seconds explained = as_it_is.wait - undisturbed.wait;
  std::vector<Value> times;
  for (const Interval down : workload.batch.downtimes) {
    if (down.to >= workload.period.from - one_day && down.from <= workload.period.to + one_day)
      times.emplace_back(say("from {from} to {to}", with_day_name(context_.data.local(down.from)),
                             with_day_name(context_.data.local(down.to))));
  }
  if (explained <= 0 || times.empty()) return;
  report.metrics.push_back(simulated_metric(
      "schedule.downtime_wait_s", say("Waiting that a downtime explains"), Value::seconds(explained)));
  report.verdict.add(say("The system was down {times}, which explains {share} of the waiting.",
                         listed(times, 3), Value::share(ratio(explained, as_it_is.wait))));
  report.verdict.add(
      is_due_to_downtime(as_it_is, undisturbed)
          ? say("More processes would not have helped, so none are advised.")
          : say("Without that, {runs:# run starts|# runs start} late and {runs:waits|wait} {wait} in all.",
                undisturbed.late_starts, Value::seconds(undisturbed.wait)));
}

void Replay::add_match(const std::vector<Placement>& unchanged, Report& report) const {
  constexpr Seconds near = 5 * one_minute;
  std::int64_t matching = 0;
  for (std::size_t i = 0; i < unchanged.size(); ++i)
    matching += workload.is_counted(i, workload.period) &&
                        std::abs(unchanged[i].busy.from - workload.runs[i]->start) <= near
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
  if (as_it_is.matches(real)) {
    report.verdict =
        say("Without a change, the replay matches what happened: {late:# late start|# late starts} against "
            "{real} in reality.",
            as_it_is.late_starts, real.late_starts);
  } else {
    report.verdict =
        say("Without a change, the replay DOES NOT MATCH what happened: {late:# late start|# late starts} "
            "against {real} in reality.",
            as_it_is.late_starts, real.late_starts);
    report.warnings.push_back(
        {.cause = say("the unchanged replay has {wait} of waiting, and the real runs had {real}, so do not "
                      "rely on its figures",
                      Value::seconds(as_it_is.wait), Value::seconds(real.wait)),
         .remedy =
             say("Export TPFID and BTCOMSET, or give each instance's processes under {section} in the "
                 "config. Export all jobs "
                 "with JOBCLASS, EXECSERVER and TGTSRVGRP. Jobs may also have waited for other reasons.",
                 named::server_section)});
  }
  std::vector<Value> assumed;
  for (const ServerLoad* server : workload.servers) {
    if (server->source != ServerLoad::Source::config && server->source != ServerLoad::Source::modes)
      assumed.emplace_back(
          say("{instance} up to {processes}", server_label(*server, context_.data), server->capacity.most()));
  }
  if (!assumed.empty())
    report.assumptions.push_back(
        say("Neither the config nor the operation modes give these instances' processes, so they are "
            "inferred: {instances}.",
            listed(assumed, 8)));
  if (workload.inferred_targets > 0)
    report.assumptions.push_back(
        say("{jobs:# job|# jobs} always ran on one instance, and so must run there. EXECSERVER would tell.",
            workload.inferred_targets));
  if (workload.inferred_groups > 0)
    report.assumptions.push_back(
        say("{groups:# server group is|# server groups are} taken to have the instances on which "
            "{groups:its|their} jobs ran. TSRVLST would tell.",
            workload.inferred_groups));
  if (!context_.data.has_job_field("EVENTPARM"))
    report.gaps.push_back(gap(say("Which jobs follow others, and so move with them?"), TableId::jobs,
                              say("EVENTID and EVENTPARM")));
  if (!context_.data.has_job_field("JOBCLASS"))
    report.gaps.push_back(gap(say("Which jobs go first?"), TableId::jobs, "JOBCLASS"));
  report.assumptions.emplace_back(
      say("Runtimes are taken as fixed, although more parallel work can slow a database. So are the times at "
          "which events and external schedulers started jobs."));
}

void Replay::report_on(const std::vector<Placement>& changed, const Message& change, Report& report) const {
  const std::vector<Placement> unchanged = workload.batch.simulate();
  const std::vector<Placement>& placed = change.empty() ? unchanged : changed;
  add_match(unchanged, report);
  add_downtimes(report);
  const Delays after = workload.tally(placed);
  if (!change.empty())
    report.verdict.add(
        after.late_starts == 0
            ? say("With {change}, no run starts late.", change)
            : say("With {change}, {runs:# run starts|# runs start} late and {runs:waits|wait} {wait} in all.",
                  change, after.late_starts, Value::seconds(after.wait)));
  report.metrics.push_back(simulated_metric("schedule.late_starts", say("Late starts"), after.late_starts));
  report.metrics.push_back(
      simulated_metric("schedule.late_wait_s", say("Waiting"), Value::seconds(after.wait)));
  const bool has_deadlines = workload.has_deadlines();
  if (has_deadlines && after.missed_deadlines == 0 && !change.empty() &&
      !context_.data.has_job_field("EVENTPARM")) {
    report.verdict.add(
        say("Whether the deadlines hold is not known: without EVENTPARM, the export does not show which jobs "
            "follow others."));
  } else if (has_deadlines) {
    report.metrics.push_back(
        simulated_metric("schedule.missed_deadlines", say("Missed deadlines"), after.missed_deadlines));
    report.verdict.add(missed_deadlines(after.missed_deadlines, as_it_is.missed_deadlines));
  }
  if (std::any_of(placed.begin(), placed.end(),
                  [](const Placement& each) { return each.due && each.server == RunRequest::none; }))
    report.warnings.push_back(
        {.cause = say("some runs never find a process, and count as waiting until a week after the others"),
         .remedy = say("Leave each instance more processes than it reserves for class A.")});

  Table table{"replay",
              replay_section,
              say("Runs planned from {from} to {to}", context_.time(workload.period.from),
                  context_.time(workload.period.to)),
              {{"case", say("Case")},
               {"runs", say("Runs"), Unit::count},
               {"late_starts", say("Late starts"), Unit::count},
               {"late_wait_s", say("Waiting"), Unit::seconds},
               {"longest_s", say("Longest wait"), Unit::seconds},
               {"missed_deadlines", say("Missed deadlines"), Unit::count}}};
  const auto add_row = [&](Phrase label, const Delays& each) {
    table.rows.push_back({label, each.runs, each.late_starts, Value::seconds(each.wait),
                          Value::seconds(each.longest), when(has_deadlines, each.missed_deadlines)});
  };
  add_row(say("What happened"), real);
  add_row(say("Replay, as it is"), as_it_is);
  if (undisturbed.wait < as_it_is.wait) add_row(say("Replay, without the downtime"), undisturbed);
  if (!change.empty()) add_row(say("Replay, with the change"), after);
  report.main_tables.push_back(table.id);
  report.add(std::move(table));
  const Comparison comparison{context_, workload, jobs, unchanged, placed, !change.empty()};
  comparison.add_timelines(night_, report);
  comparison.add_waits_by_hour(report);
  comparison.add_nights(report);
  comparison.add_deadlines(report);
  comparison.add_chains(report);
  comparison.add_holders(report);
  comparison.add_timed_jobs(report);
}

void analyse_replay(const Context& context, const ReplayScope& asked, const WhatIf& what_if, Report& report) {
  const Replay replay(context, context.facts.system.jobs.duties, asked, report);
  const Workload& workload = replay.workload;
  const auto sweep = [&](const BatchModel& batch, const Delays& with, const Delays& without) {
    if (!replay.is_due_to_downtime(with, without))
      add_process_sweep(context, workload, batch, without, without.wait != with.wait, report);
  };
  const Message change = what_if.describe();
  if (change.empty()) {
    replay.report_on({}, {}, report);
    return sweep(workload.batch, replay.as_it_is, replay.undisturbed);
  }
  BatchModel changed = what_if.apply(workload, replay.jobs, context.data);
  replay.report_on(changed.simulate(), change, report);
  warn_of_lost_successors(context, workload, changed, report);
  for (std::size_t i = 0; i < changed.servers.size(); ++i)
    changed.servers[i].processes = workload.batch.servers[i].processes;
  const Delays with = workload.tally(changed.simulate());
  const Delays without =
      changed.downtimes.empty() ? with : workload.tally(changed.simulate({.without_downtimes = true}));
  sweep(changed, with, without);
}

}  // namespace basiscope
