#include <algorithm>

#include "options/named.hpp"
#include "planning/replay.hpp"
#include "schedule/job_group.hpp"

namespace basiscope {
namespace {

constexpr Phrase moves_section = say("Moves");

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

/// The moves that are best within `fit`, for the jobs of the whole replay.
FoundMoves choose_moves(const Context& context, const Replay& replay, Interval fit,
                        const std::function<void(double)>& progress) {
  const Workload earlier = replay.workload_of(fit);
  const std::vector<TimedJob> earlier_jobs = timed_jobs(earlier, context.data);
  FoundMoves found = find_moves(earlier, earlier_jobs, context.threads, progress);
  for (Move& move : found.moves) move.job = same_job(*move.job, replay.jobs, context.data);
  // A job may be gone by now, or have been moved there already.
  std::erase_if(found.moves,
                [](Move move) { return move.job == nullptr || move.job->usual_start == move.time_of_day; });
  return found;
}

Message how_to_make(Move move, bool is_periodic) {
  const Value time = Value::clock(move.time_of_day);
  const Seconds reached = move.job->usual_start + clock_shift(move.job->usual_start, move.time_of_day);
  if (reached < 0)
    return is_periodic ? say("In SM37, change the start time of its released run to {time} of the day "
                             "before: change the date too",
                             time)
                       : say("In the scheduler or program that plans it, set {time} of the day before: "
                             "change the date too",
                             time);
  if (reached >= one_day)
    return is_periodic ? say("In SM37, change the start time of its released run to {time} of the day after: "
                             "change the date too",
                             time)
                       : say("In the scheduler or program that plans it, set {time} of the day after: change "
                             "the date too",
                             time);
  return is_periodic ? say("In SM37, change the start time of its released run to {time}", time)
                     : say("In the scheduler or program that plans it, set {time}", time);
}

Seconds per_day(Seconds amount, Interval period) {
  return amount * one_day / std::max(one_day, period.to - period.from);
}

/// Those that meet most deadlines come first, and then those that save most waiting.
void sort_by_gain(std::vector<WeighedMove>& moves) {
  std::stable_sort(moves.begin(), moves.end(), [](const WeighedMove& a, const WeighedMove& b) {
    return cost_of(a.without, 0, 0) > cost_of(b.without, 0, 0);
  });
}

Message moves_in_words(const std::vector<WeighedMove>& moves, const Context& context) {
  std::vector<Value> parts;
  parts.reserve(moves.size());
  for (const WeighedMove& each : moves)
    parts.emplace_back(say("{job} from {from} to {to}", context.text(each.move.job->name),
                           Value::clock(each.move.job->usual_start), Value::clock(each.move.time_of_day)));
  return say("Move {moves}.", listed(std::move(parts), 3));
}

void add_moves(const Context& context, const Workload& workload, const std::vector<WeighedMove>& moves,
               Report& report) {
  Table table{"moves",
              moves_section,
              say("Moves"),
              {{"job", say("Job")},
               {"from", say("From")},
               {"to", say("To")},
               {"gain_s", say("Less waiting a day"), Unit::seconds},
               {"deadlines", say("Deadlines met"), Unit::count},
               {"overshoot_s", say("Less time past deadlines"), Unit::seconds},
               {"misplaced", say("Starts brought into their allowed time"), Unit::count},
               {"instruction", say("How")},
               {"owner", say("Owner")}},
              say("The gain of a move is what you would lose by leaving out only that move. So the gains "
                  "need not add up to the total.")};
  for (const auto& [move, with_all, without] : moves) {
    const TimedJob& job = *move.job;
    const Seconds wait = std::max<Seconds>(0, per_day(without.wait - with_all.wait, workload.period));
    const std::int64_t deadlines = without.missed_deadlines - with_all.missed_deadlines;
    const Seconds overshoot = without.overshoot - with_all.overshoot;
    const std::int64_t misplaced = without.misplaced - with_all.misplaced;
    table.rows.push_back(
        {context.text(job.name), Value::clock(job.usual_start), Value::clock(move.time_of_day),
         Value::seconds(wait), when(deadlines > 0, deadlines),
         when(deadlines <= 0 && overshoot > 0, Value::seconds(overshoot)), when(misplaced > 0, misplaced),
         how_to_make(move, context.data.definition(*workload.runs[job.requests.back()]).period > 0),
         workload.duty(job.name).owner});
  }
  table.printed_rows = table.rows.size();
  report.main_tables.insert(report.main_tables.begin() + 1, table.id);
  report.add(std::move(table));
}

bool help_during(Interval time, const std::vector<Move>& moves, const Workload& workload) {
  const Cost with = cost_of(workload.tally(simulate_moves(workload, moves), time), 0, 0);
  return with < cost_of(workload.tally(simulate_moves(workload, {}), time), 0, 0);
}

void add_trial(const Context& context, const Workload& workload, const std::vector<Move>& moves, Interval fit,
               Interval trial, Report& report) {
  const std::vector<Placement> unchanged = simulate_moves(workload, {});
  const std::vector<Placement> moved = simulate_moves(workload, moves);
  Table table{"moves_trial",
              moves_section,
              say("The gain on other days than those that chose the moves"),
              {{"days", say("Days")},
               {"from", say("From"), Unit::time},
               {"wait_s", say("Waiting a day"), Unit::seconds},
               {"wait_s_after", say("With the moves"), Unit::seconds},
               {"missed", say("Missed deadlines"), Unit::count},
               {"missed_after", say("With the moves"), Unit::count}}};
  for (const auto& [label, time] : {std::pair(say("Days used to choose the moves"), fit),
                                    std::pair(say("Days used to test them"), trial)}) {
    const Delays before = workload.tally(unchanged, time);
    const Delays after = workload.tally(moved, time);
    table.rows.push_back({label, context.time(time.from), Value::seconds(per_day(before.wait, time)),
                          Value::seconds(per_day(after.wait, time)), before.missed_deadlines,
                          after.missed_deadlines});
    if (time.from != trial.from) continue;
    report.metrics.push_back(simulated_metric("schedule.held_out_gain", say("Less waiting on later days"),
                                              Value::share(ratio(before.wait - after.wait, before.wait))));
  }
  report.main_tables.push_back(table.id);
  report.add(std::move(table));
}

/// How many further processes would do as much as the moves, which bring `after` without the downtimes.
void add_equal_processes(const Replay& replay, bool has_moves, const Delays& after, Report& report) {
  const Delays& before = replay.undisturbed;
  if ((before.wait == 0 && before.missed_deadlines == 0) ||
      replay.is_due_to_downtime(replay.as_it_is, before))
    return;
  // Without a move to match, they should do away with nine tenths of the waiting.
  const Delays aim =
      has_moves ? after : Delays{.wait = before.wait / 10, .missed_deadlines = before.missed_deadlines};
  const std::optional<std::int64_t> more = fewest_processes(replay.workload, [&](const Delays& each) {
    return each.missed_deadlines <= aim.missed_deadlines && each.wait <= aim.wait;
  });
  report.metrics.push_back(simulated_metric(
      "schedule.equal_processes", say("Or more processes on each instance"), more ? Value(*more) : Value()));
  if (has_moves) {
    report.verdict.add(
        more ? say("{more:# more process|# more processes} on each instance would do the same.", *more)
             : say("No number of processes would do the same."));
  } else {
    report.verdict.add(more ? say("{more:# more process|# more processes} on each instance would remove nine "
                                  "tenths of the waiting.",
                                  *more)
                            : say("No number of processes would remove nine tenths of the waiting."));
  }
  if (after.missed_deadlines == 0) return;
  const auto for_deadlines =
      fewest_processes(replay.workload, [](const Delays& each) { return each.missed_deadlines == 0; });
  report.verdict.add(
      for_deadlines ? say("{more:# more process|# more processes} would meet all deadlines, without a move.",
                          *for_deadlines)
                    : say("No number of processes would meet all deadlines."));
}

Message why_no_move(const Replay& replay, bool failed_their_trial) {
  const bool may_move = std::any_of(replay.jobs.begin(), replay.jobs.end(), [&](const TimedJob& job) {
    return job.period == 0 && replay.workload.duty(job.name).may_start;
  });
  if (!may_move)
    return say("No job may move: set {may_start} for jobs that start by time, at most once a day.",
               named::may_start);
  return failed_their_trial
             ? say("No move is advised: those that help on the earlier days bring nothing on the later ones.")
             : say("No allowed move is worth making.");
}

}  // namespace

void analyse_moves(const Context& context, const std::vector<JobDuty>& duties, const ReplayScope& asked,
                   const std::function<void(double)>& progress, Report& report) {
  const Replay replay(context, duties, asked, report);
  const Workload& workload = replay.workload;
  const auto [fit, trial] = split_period(workload.period);
  // Moves are advice only if the model that chose them is right, and they also help on other days.
  const bool is_trusted = replay.as_it_is.matches(replay.real);
  const FoundMoves found = is_trusted ? choose_moves(context, replay, fit, progress) : FoundMoves();
  std::vector<WeighedMove> weighed = moves_that_gain(workload, found.moves, context.threads);
  sort_by_gain(weighed);
  std::vector<Move> moves;
  moves.reserve(weighed.size());
  for (const WeighedMove& each : weighed) moves.push_back(each.move);
  const bool fail_their_trial = !found.moves.empty() && trial && !help_during(*trial, moves, workload);
  if (fail_their_trial) moves.clear();

  if (moves.empty()) {
    replay.report_on({}, {}, report);
  } else {
    replay.report_on(workload.batch.simulate({.moved = due_times_of(moves, workload)}),
                     say("{moves:# move|# moves}", moves.size()), report);
  }
  report.metrics.push_back(simulated_metric("schedule.moves", say("Moves"), std::ssize(moves)));
  if (!is_trusted) {
    report.verdict.add(say("So no move is advised."));
    return;
  }
  Message result = moves.empty() ? why_no_move(replay, fail_their_trial) : moves_in_words(weighed, context);
  report.verdict = result.add(report.verdict);
  if (!moves.empty()) {
    add_moves(context, workload, weighed, report);
    if (trial) add_trial(context, workload, moves, fit, *trial, report);
    if (!trial)
      report.assumptions.emplace_back(
          say("The period is under three days, so the moves were not tried on other days."));
    if (replay.undisturbed.wait != replay.as_it_is.wait)
      report.assumptions.emplace_back(say("The moves and their gains are those without the downtime."));
    report.assumptions.emplace_back(
        found.is_best && moves.size() == found.moves.size()
            ? say("No other moves to quarter hours are better on the days that chose them.")
            : say("Not every choice was tried, so better moves may exist."));
  }
  add_equal_processes(replay, !moves.empty(), moves.empty() ? replay.undisturbed : weighed.front().with_all,
                      report);
}

}  // namespace basiscope
