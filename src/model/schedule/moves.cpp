#include "schedule/moves.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "schedule/job_group.hpp"
#include "util/cancel.hpp"
#include "util/parallel.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

constexpr Seconds slot_length = Capacity::step;
constexpr Seconds bin_length = 5 * one_minute;
constexpr std::size_t bins = one_day / bin_length;

/// How crowded each five minutes of the day are, over all days of a simulation. It only ranks the moves that
/// are then simulated.
class Crowding {
 public:
  Crowding(const Workload& workload, const std::vector<Placement>& placed) {
    const Zone& zone = *workload.batch.zone;
    const double days = std::max(1.0, Days::of(workload.period.to - workload.period.from).count);
    for (std::size_t i = 0; i < placed.size(); ++i) {
      if (!workload.is_counted(i, workload.period)) continue;
      spread(zone.to_local(placed[i].busy.from).time_of_day(), placed[i].busy.to - placed[i].busy.from,
             [&](std::size_t bin, double share) { busy_[bin] += share / days; });
      if (placed[i].delay() > one_minute)
        spread(zone.to_local(placed[i].due).time_of_day(), placed[i].delay(),
               [&](std::size_t bin, double share) { waiting_[bin] += share / days; });
    }
    for (std::size_t bin = 0; bin < bins; ++bin) {
      double processes = 0;
      const std::size_t step = bin * bin_length / Capacity::step;
      for (const Capacity& server : workload.batch.servers)
        processes +=
            static_cast<double>(server.processes[step] - server.reserved_for_a + server.released[step]);
      busy_[bin] = std::pow(std::min(1.2, (busy_[bin] + 1) / std::max(1.0, processes)), 4);
    }
  }

  /// Of holding a process from that time of day on.
  double cost(Seconds time_of_day, Seconds runtime) const {
    double sum = 0;
    spread(time_of_day, runtime,
           [&](std::size_t bin, double share) { sum += share * (waiting_[bin] + busy_[bin]); });
    return sum + waiting_[static_cast<std::size_t>(time_of_day / bin_length)] / 10;
  }

 private:
  template <class Add>
  static void spread(Seconds from, Seconds length, Add add) {
    for (const Seconds to = from + std::min(length, one_day); from < to;
         from += bin_length - from % bin_length)
      add(static_cast<std::size_t>(from / bin_length) % bins,
          ratio(std::min(to - from, bin_length - from % bin_length), bin_length));
  }

  std::array<double, bins> busy_{};
  std::array<double, bins> waiting_{};
};

/// Adds the best move for as long as one helps, and takes back those that no longer do. Where the time
/// allows, it then tries every combination.
class MoveFinder {
 public:
  MoveFinder(const Workload& workload, const std::vector<TimedJob>& jobs, unsigned threads,
             const std::function<void(double)>& progress)
      : workload_(workload), threads_(threads), progress_(progress) {
    for (const TimedJob& job : jobs) {
      const auto window = workload.duty(job.name).may_start;
      if (!window || job.period > 0) continue;
      std::vector<Move> moves;
      for (Seconds time = 0; time < one_day; time += slot_length) {
        if (is_within(time, *window) && time != job.usual_start) moves.push_back({&job, time});
      }
      std::stable_sort(moves.begin(), moves.end(), [&](Move a, Move b) {
        return std::abs(clock_shift(job.usual_start, a.time_of_day)) <
               std::abs(clock_shift(job.usual_start, b.time_of_day));
      });
      if (!moves.empty()) options_.push_back(std::move(moves));
    }
  }

  FoundMoves find() && {
    constexpr std::size_t most_moves = 40;
    best_cost_ = cost({});
    while (best_.size() < most_moves && tries_left_ > std::ssize(best_) &&
           !is_beyond_hope(best_.size() + 1) && add_a_move(most_moves - best_.size()))
      continue;
    for (std::size_t i = best_.size(); i-- > 0;) {
      std::vector<Move> fewer = best_;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      take_the_best({fewer});
    }
    for (std::size_t count = 1; count <= options_.size() && !is_beyond_hope(count); ++count) {
      std::vector<std::vector<Move>> all;
      if (std::vector<Move> some; !list_combinations(0, count, some, all)) return {best_, false};
      take_the_best(all);
    }
    return {best_, true};
  }

 private:
  Cost cost(const std::vector<Move>& moves) const {
    return cost_of(workload_.tally(simulate_moves(workload_, moves)), moves.size(), price_);
  }
  /// So many moves cost more than the best, even if nothing waits.
  bool is_beyond_hope(std::size_t moves) const { return best_cost_ <= cost_of({}, moves, price_); }

  /// Of equals, the first. Returns whether one is better than what is known.
  bool take_the_best(const std::vector<std::vector<Move>>& choices) {
    std::vector<Cost> costs(choices.size());
    parallel_for(choices.size(), threads_, [&](std::size_t i) { costs[i] = cost(choices[i]); });
    tries_left_ -= std::ssize(choices);
    if (progress_) progress_(1 - ratio(std::max<std::int64_t>(0, tries_left_), most_tries_));
    const auto best = std::min_element(costs.begin(), costs.end());
    if (best == costs.end() || *best >= best_cost_) return false;
    best_cost_ = *best;
    best_ = choices[static_cast<std::size_t>(best - costs.begin())];
    return true;
  }

  /// Each move that can be added, with the most promising first. A job's best time goes before any job's
  /// second best.
  std::vector<Move> ranked_moves() const {
    constexpr double for_a_deadline = 1e6;
    const std::vector<Placement> placed = simulate_moves(workload_, best_);
    const Crowding crowding(workload_, placed);
    // By the first run of a chain: how far it has overshot a deadline, and for how long it holds processes.
    std::vector<Seconds> overshoot(placed.size(), -one_week);
    std::vector<Seconds> held(placed.size());
    for (std::size_t i = 0; i < placed.size(); ++i) {
      held[workload_.roots[i]] += placed[i].busy.to - placed[i].busy.from;
      if (workload_.has_deadlines() && workload_.deadlines[i])
        overshoot[workload_.roots[i]] =
            std::max(overshoot[workload_.roots[i]], placed[i].busy.to - workload_.deadlines[i]);
    }
    std::vector<std::tuple<std::size_t, double, Move>> ranked;
    for (const std::vector<Move>& moves : options_) {
      const TimedJob& job = *moves.front().job;
      if (std::any_of(best_.begin(), best_.end(), [&](Move made) { return made.job == &job; })) continue;
      Seconds runtime = 0;
      Seconds over = -one_week;
      for (const std::uint32_t i : job.requests) {
        runtime += held[i] / std::ssize(job.requests);
        over = std::max(over, overshoot[i]);
      }
      const std::size_t first = ranked.size();
      for (const Move move : moves) {
        const Seconds shift = clock_shift(job.usual_start, move.time_of_day);
        const double change =
            (crowding.cost(move.time_of_day, runtime) - crowding.cost(job.usual_start, runtime)) *
            static_cast<double>(job.requests.size());
        ranked.emplace_back(
            0, change + (over + shift > 0 ? for_a_deadline : 0) - (over > 0 ? for_a_deadline : 0), move);
      }
      std::stable_sort(ranked.begin() + static_cast<std::ptrdiff_t>(first), ranked.end(), is_ranked_higher);
      for (std::size_t i = first; i < ranked.size(); ++i) std::get<0>(ranked[i]) = i - first;
    }
    std::stable_sort(ranked.begin(), ranked.end(), is_ranked_higher);
    std::vector<Move> moves(ranked.size());
    std::transform(ranked.begin(), ranked.end(), moves.begin(),
                   [](const auto& each) { return std::get<Move>(each); });
    return moves;
  }
  static bool is_ranked_higher(const std::tuple<std::size_t, double, Move>& a,
                               const std::tuple<std::size_t, double, Move>& b) {
    return std::tie(std::get<0>(a), std::get<1>(a)) < std::tie(std::get<0>(b), std::get<1>(b));
  }

  /// Tries the moves in portions, until one helps.
  bool add_a_move(std::size_t steps_left) {
    constexpr std::int64_t smallest_portion = 8;
    const std::vector<Move> moves = ranked_moves();
    const std::int64_t portion =
        std::max(smallest_portion, tries_left_ / 2 / static_cast<std::int64_t>(steps_left));
    for (auto move = moves.begin(); move != moves.end() && tries_left_ > std::ssize(best_);) {
      std::vector<std::vector<Move>> choices;
      for (; move != moves.end() && std::ssize(choices) < portion; ++move)
        choices.emplace_back(best_).push_back(*move);
      if (take_the_best(choices)) return true;
    }
    return false;
  }

  /// False if they are too many to try.
  bool list_combinations(std::size_t first_job, std::size_t count, std::vector<Move>& some,
                         std::vector<std::vector<Move>>& all) const {
    if (some.size() == count) all.push_back(some);
    for (std::size_t job = first_job; some.size() < count && job + (count - some.size()) <= options_.size();
         ++job) {
      for (const Move move : options_[job]) {
        some.push_back(move);
        if (!list_combinations(job + 1, count, some, all)) return false;
        some.pop_back();
      }
    }
    return std::ssize(all) <= tries_left_;
  }

  /// The effort is counted in simulated runs and not in seconds, so that the result is the same on any
  /// computer.
  static constexpr std::int64_t most_simulated_runs = 60'000'000;

  const Workload& workload_;
  unsigned threads_;
  const std::function<void(double)>& progress_;
  Seconds price_ = price_of_a_move(workload_);
  std::int64_t most_tries_ = most_simulated_runs / (std::ssize(workload_.runs) + 300) + 16;
  std::int64_t tries_left_ = most_tries_;
  /// By job, the nearest time first.
  std::vector<std::vector<Move>> options_;
  std::vector<Move> best_;
  Cost best_cost_;
};

}  // namespace

bool starts_by_time(std::size_t index, const Workload& workload, const Snapshot& data) {
  return workload.roots[index] == index && data.definition(*workload.runs[index]).event == Name::none;
}

std::vector<TimedJob> timed_jobs(const Workload& workload, const Snapshot& data) {
  const auto is_timed = [&](std::uint32_t i) { return starts_by_time(i, workload, data); };
  std::vector<std::uint32_t> count_by_name(data.names.size());
  for (std::uint32_t i = 0; i < workload.runs.size(); ++i)
    count_by_name[index_of(workload.runs[i]->name)] += is_timed(i) ? 1 : 0;
  std::map<std::string, std::vector<std::uint32_t>> by_job;
  std::vector<std::vector<std::uint32_t>*> job_by_name(data.names.size());
  for (std::uint32_t i = 0; i < workload.runs.size(); ++i) {
    if (!is_timed(i)) continue;
    const Name name = workload.runs[i]->name;
    std::vector<std::uint32_t>*& requests = job_by_name[index_of(name)];
    if (requests == nullptr) {
      const NamePattern pattern = pattern_of(data.names[name]);
      requests =
          &by_job[pattern.dated && count_by_name[index_of(name)] == 1 ? pattern.text : data.text(name)];
      requests->reserve(count_by_name[index_of(name)]);
    }
    requests->push_back(i);
  }
  const auto is_due_before = [&](std::uint32_t a, std::uint32_t b) {
    return std::pair(workload.due(a), a) < std::pair(workload.due(b), b);
  };
  std::vector<TimedJob> jobs;
  jobs.reserve(by_job.size());
  for (auto& [text, requests] : by_job) {
    if (!std::is_sorted(requests.begin(), requests.end(), is_due_before))
      std::sort(requests.begin(), requests.end(), is_due_before);
    Sample gaps;
    for (std::size_t i = 1; i < requests.size(); ++i) {
      if (const Seconds gap = workload.due(requests[i]) - workload.due(requests[i - 1]); gap >= one_minute)
        gaps.add(gap);
    }
    const Seconds start = data.local(workload.due(requests.back())).time_of_day();
    const Name name = workload.runs[requests.back()]->name;
    jobs.push_back({name, std::move(requests), start - start % one_minute,
                    gaps.size() > 1 && gaps.percentile(30) < one_day * 3 / 4 ? gaps.median() : 0});
  }
  return jobs;
}

DueTimes moved_to(Seconds time_of_day, const TimedJob& job, const Workload& workload) {
  const Zone& zone = *workload.batch.zone;
  DueTimes times;
  times.reserve(job.requests.size());
  const Seconds cycle = job.period > 0 ? std::min(job.period, one_day) : one_day;
  for (const std::uint32_t i : job.requests) {
    const LocalTime due = zone.to_local(workload.due(i));
    const Seconds ahead =
        ((time_of_day - (job.period > 0 ? job.usual_start : due.time_of_day())) % cycle + cycle) % cycle;
    times.emplace_back(i, zone.to_utc(due + (ahead > cycle / 2 ? ahead - cycle : ahead)));
  }
  return times;
}

DueTimes due_times_of(const std::vector<Move>& moves, const Workload& workload) {
  DueTimes all;
  for (const Move move : moves) {
    const DueTimes times = moved_to(move.time_of_day, *move.job, workload);
    all.insert(all.end(), times.begin(), times.end());
  }
  return all;
}

std::vector<Placement> simulate_moves(const Workload& workload, const std::vector<Move>& moves) {
  stop_if_cancelled();
  return workload.batch.simulate({.moved = due_times_of(moves, workload), .without_downtimes = true});
}

Cost cost_of(const Delays& delays, std::size_t moves, Seconds price) {
  return {delays.missed_deadlines + delays.misplaced, delays.overshoot / one_minute,
          delays.wait + price * static_cast<Seconds>(moves)};
}

Seconds price_of_a_move(const Workload& workload) {
  constexpr Seconds a_day = 2 * one_minute;
  return std::max(a_day * std::max<Seconds>(1, (workload.period.to - workload.period.from) / one_day),
                  workload.undisturbed().wait / 200);
}

FoundMoves find_moves(const Workload& workload, const std::vector<TimedJob>& jobs, unsigned threads,
                      const std::function<void(double)>& progress) {
  return MoveFinder(workload, jobs, threads, progress).find();
}

std::vector<WeighedMove> moves_that_gain(const Workload& workload, std::vector<Move> moves,
                                         unsigned threads) {
  if (moves.empty()) return {};
  const Seconds price = price_of_a_move(workload);
  const auto without = [&](std::size_t index) {
    std::vector<Move> others = moves;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(index));
    return workload.tally(simulate_moves(workload, others));
  };
  Delays with_all = workload.tally(simulate_moves(workload, moves));
  const auto is_needed = [&](const Delays& left_out) {
    return cost_of(with_all, 1, price) < cost_of(left_out, 0, price);
  };
  while (true) {
    std::vector<WeighedMove> weighed(moves.size());
    parallel_for(moves.size(), threads, [&](std::size_t i) {
      weighed[i] = {moves[i], with_all, without(i)};
    });
    // Two moves may each make the other needless, so each is weighed again after one has gone.
    for (std::size_t i = moves.size(); i-- > 0;) {
      if (is_needed(weighed[i].without)) continue;
      if (const Delays now = without(i); !is_needed(now)) {
        moves.erase(moves.begin() + static_cast<std::ptrdiff_t>(i));
        with_all = now;
      }
    }
    if (moves.size() == weighed.size()) return weighed;
  }
}

}  // namespace basiscope
