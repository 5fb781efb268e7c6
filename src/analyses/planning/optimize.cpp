#include <fmt/format.h>
#include <algorithm>

#include "planning/replay.hpp"
#include "schedule/job_group.hpp"
#include "util/parallel.hpp"

namespace basiscope {
namespace {

/// The days on which moves are chosen, and the later ones on which they are tried. Under three days, none are
/// held back.
std::pair<Interval, std::optional<Interval>> split_period(Interval period) {
  const Seconds days = (period.to - period.from + one_hour) / one_day;
  if (days < 3) return {period, std::nullopt};
  const UtcTime cut = period.to - (days + 1) / 3 * one_day;
  return {{std::max(period.from, cut - one_week), cut}, Interval{cut + 1, period.to}};
}

/// The same job in another period. A dated one has another name there.
const TimedJob* same_job(const TimedJob& job, const std::vector<TimedJob>& others, const Snapshot& data) {
  const NamePattern pattern = pattern_of(data.names[job.name]);
  auto found =
      std::find_if(others.begin(), others.end(), [&](const TimedJob& each) { return each.name == job.name; });
  if (found == others.end() && pattern.dated)
    found = std::find_if(others.begin(), others.end(), [&](const TimedJob& each) {
      return pattern_of(data.names[each.name]).text == pattern.text;
    });
  return found == others.end() ? nullptr : &*found;
}

std::vector<Placement> with_moves(const Workload& workload, const std::vector<Move>& moves,
                                  const Move* left_out = nullptr) {
  BatchModel batch = workload.batch;
  for (const Move& move : moves) {
    if (&move != left_out) move_job(*move.job, move.time_of_day, workload, batch);
  }
  return batch.simulate();
}

Seconds per_day(Seconds amount, Interval period) {
  return amount * one_day / std::max(one_day, period.to - period.from);
}

void add_moves(const Context& context, const Workload& workload, const std::vector<Move>& moves,
               const Delays& after, Report& report) {
  Table table{"moves",
              replay_section,
              say("Moves"),
              {{"job", say("Job")},
               {"from", say("From")},
               {"to", say("To")},
               {"gain_s", say("Less waiting a day"), Unit::seconds},
               {"deadlines", say("Deadlines met"), Unit::count},
               {"instruction", say("How")},
               {"owner", say("Owner")}},
              say("A gain is what is lost if that move alone is left out, so the gains need not add up.")};
  table.rows.resize(moves.size());
  parallel_for(moves.size(), context.threads, [&](std::size_t i) {
    const TimedJob& job = *moves[i].job;
    const Delays without = workload.tally(with_moves(workload, moves, &moves[i]));
    const std::string time = format_hour_minute(moves[i].time_of_day);
    const Seconds reached = job.usual_start + clock_shift(job.usual_start, moves[i].time_of_day);
    const char* const day = reached < 0          ? " of the day before: change the date too"
                            : reached >= one_day ? " of the day after: change the date too"
                                                 : "";
    const bool is_periodic = context.data.definition(*workload.runs[job.requests.back()]).period > 0;
    table.rows[i] = {
        context.text(job.name),
        format_hour_minute(job.usual_start),
        time,
        Value::seconds(std::max<Seconds>(0, per_day(without.wait - after.wait, workload.period))),
        when(without.missed_deadlines > after.missed_deadlines,
             without.missed_deadlines - after.missed_deadlines),
        is_periodic ? fmt::format("In SM37, change the start time of its released run to {}{}", time, day)
                    : fmt::format("In the scheduler or program that plans it, set {}{}", time, day),
        workload.duty(job.name).owner};
  });
  std::stable_sort(table.rows.begin(), table.rows.end(), [](const Row& a, const Row& b) {
    return std::pair(a[4].number(), a[3].number()) > std::pair(b[4].number(), b[3].number());
  });
  table.printed_rows = table.rows.size();
  report.main_tables.insert(report.main_tables.begin() + 1, table.id);
  report.add(std::move(table));
}

void add_trial(const Context& context, const Replay& replay, const std::vector<Placement>& moved,
               Interval fit, Interval trial, Report& report) {
  Table table{"moves_trial",
              replay_section,
              say("The gain on other days than those that chose the moves"),
              {{"days", say("Days")},
               {"from", say("From"), Unit::time},
               {"wait_s", say("Waiting a day"), Unit::seconds},
               {"wait_s_after", say("With the moves"), Unit::seconds},
               {"missed", say("Missed deadlines"), Unit::count},
               {"missed_after", say("With the moves"), Unit::count}}};
  for (const auto& [label, time] : {std::pair("Chosen on", fit), std::pair("Tried on", trial)}) {
    const Delays before = replay.workload.tally(replay.unchanged, time);
    const Delays after = replay.workload.tally(moved, time);
    table.rows.push_back({label, context.time(time.from), Value::seconds(per_day(before.wait, time)),
                          Value::seconds(per_day(after.wait, time)), before.missed_deadlines,
                          after.missed_deadlines});
    if (time.from != trial.from) continue;
    report.metrics.push_back({{"schedule.held_out_gain", say("Less waiting on later days"),
                               Value::share(ratio(before.wait - after.wait, before.wait))},
                              replay_section,
                              Metric::Rank::headline,
                              Metric::Basis::calculated});
  }
  report.main_tables.push_back(table.id);
  report.add(std::move(table));
}

}  // namespace

void analyse_moves(const Context& context, const JobSettings& settings, Interval asked,
                   const std::function<void(double)>& progress, Report& report) {
  const Replay replay(context, settings, asked, report);
  const Workload& workload = replay.workload;
  const auto [fit, trial] = split_period(workload.period);
  const Workload earlier = replay.workload_of(fit);
  const std::vector<TimedJob> earlier_jobs = timed_jobs(earlier, context.data);
  const FoundMoves found = find_moves(earlier, earlier_jobs, context.threads, progress);
  std::vector<Move> moves;
  for (const Move move : found.moves) {
    if (const TimedJob* job = same_job(*move.job, replay.jobs, context.data))
      moves.push_back({job, move.time_of_day});
  }
  // Moves are advice only if the model that chose them is right, and they also help on other days.
  const bool is_trusted = workload.tally(replay.unchanged).matches(workload.tally(workload.observed));
  const bool fail_their_trial = !moves.empty() && trial &&
                                cost_of(workload.tally(with_moves(workload, moves), *trial), 0, 0) >=
                                    cost_of(workload.tally(replay.unchanged, *trial), 0, 0);
  if (!is_trusted || fail_their_trial) moves.clear();
  const std::vector<Placement> moved = with_moves(workload, moves);
  const Delays before = workload.tally(replay.unchanged);
  const Delays after = workload.tally(moved);
  replay.report_on(moved, moves.empty() ? "" : counted(std::ssize(moves), "move"), report);
  report.metrics.push_back({{"schedule.moves", say("Moves"), std::ssize(moves)},
                            replay_section,
                            Metric::Rank::headline,
                            Metric::Basis::calculated});

  if (!is_trusted) {
    report.verdict += " So no move is advised.";
    return;
  }
  const auto is_movable = [&](const TimedJob& job) {
    return job.period == 0 && workload.duty(job.name).may_start;
  };
  if (std::none_of(replay.jobs.begin(), replay.jobs.end(), is_movable)) {
    report.verdict += " No job may move: set may_start for jobs that start by time, at most once a day.";
  } else if (fail_their_trial) {
    report.verdict +=
        " No move is advised: those that help on the earlier days bring nothing on the later ones.";
  } else if (moves.empty()) {
    report.verdict += " No allowed move is worth making.";
  } else {
    add_moves(context, workload, moves, after, report);
    if (trial) add_trial(context, replay, moved, fit, *trial, report);
    if (!trial)
      report.assumptions.emplace_back(
          "The period is under three days, so the moves were not tried on other days.");
    report.assumptions.emplace_back(
        found.is_best ? "No other moves to quarter hours are better on the days that chose them."
                      : "There are too many choices to try them all, so better moves may exist.");
  }
  if (before.wait == 0 && before.missed_deadlines == 0) return;
  // Without a move to match, they should do away with nine tenths of the waiting.
  const Delays aim =
      moves.empty() ? Delays{.wait = before.wait / 10, .missed_deadlines = before.missed_deadlines} : after;
  const std::optional<std::int64_t> more = fewest_processes(workload, [&](const Delays& each) {
    return each.missed_deadlines <= aim.missed_deadlines && each.wait <= aim.wait;
  });
  report.metrics.push_back(
      {{"schedule.equal_processes", say("Or more processes on each instance"), more ? Value(*more) : Value()},
       replay_section,
       Metric::Rank::headline,
       Metric::Basis::calculated});
  const char* const effect = moves.empty() ? "remove nine tenths of the waiting" : "do the same";
  report.verdict += more ? fmt::format(" {} on each instance would {}.",
                                       counted(*more, "more process", "more processes"), effect)
                         : fmt::format(" No number of processes would {}.", effect);
  if (after.missed_deadlines == 0) return;
  const auto for_deadlines =
      fewest_processes(workload, [](const Delays& each) { return each.missed_deadlines == 0; });
  report.verdict += for_deadlines ? fmt::format(" {} would meet all deadlines, without a move.",
                                                counted(*for_deadlines, "more process", "more processes"))
                                  : " No number of processes would meet all deadlines.";
}

}  // namespace basiscope
