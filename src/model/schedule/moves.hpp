#pragma once

#include <functional>

#include "schedule/habit.hpp"
#include "schedule/workload.hpp"

namespace basiscope {

/// No event and no other job starts this request.
bool starts_by_time(std::size_t index, const Workload& workload, const Snapshot& data);

/// The requests of one job that begin a chain or stand alone, and that time starts.
struct TimedJob {
  Name name{};
  std::vector<std::uint32_t> requests;
  /// The time of day at which it was last planned.
  Seconds usual_start = 0;
  /// For one that runs several times a day: the time between its runs. Else 0.
  Seconds period = 0;
};
/// Ordered by name. Jobs whose names differ only by a date are one, under the latest name.
std::vector<TimedJob> timed_jobs(const Workload& workload, const Snapshot& data);

/// When its runs are due if each is planned for the nearest such time of day. A job with a period is shifted
/// so that one run lies there.
DueTimes moved_to(Seconds time_of_day, const TimedJob& job, const Workload& workload);

struct Move {
  const TimedJob* job;
  Seconds time_of_day;
};

DueTimes due_times_of(const std::vector<Move>& moves, const Workload& workload);
/// Without the downtimes, so that no job is moved to get round one.
std::vector<Placement> simulate_moves(const Workload& workload, const std::vector<Move>& moves);

/// What `find_moves` makes as small as it can, in this order: broken deadlines and windows; the minutes by
/// which deadlines are missed; the wait, with `price` for each move.
using Cost = std::tuple<std::int64_t, std::int64_t, Seconds>;
Cost cost_of(const Delays& delays, std::size_t moves, Seconds price);
/// The wait that a move must save over the workload's period to be worth making.
Seconds price_of_a_move(const Workload& workload);

struct FoundMoves {
  std::vector<Move> moves;
  /// Every choice that could be better has been tried.
  bool is_best = false;
};
/// Moves daily jobs to quarter hours within their `may_start`. `progress` is told the share that is done.
FoundMoves find_moves(const Workload& workload, const std::vector<TimedJob>& jobs, unsigned threads,
                      const std::function<void(double)>& progress);

struct WeighedMove {
  Move move{};
  /// How the runs fare with all moves, and with all but this one.
  Delays with_all;
  Delays without;
};
/// Leaves out moves until each of the rest is worth its price in the workload's period.
std::vector<WeighedMove> moves_that_gain(const Workload& workload, std::vector<Move> moves, unsigned threads);

}  // namespace basiscope
