#pragma once

#include <functional>
#include <set>

#include "analysis/context.hpp"
#include "schedule/projection.hpp"

namespace basiscope {

/// For so long after its start, a run whose runtime is not known counts as active.
inline constexpr Seconds unknown_runtime = 12 * one_hour;

/// What a downtime does to the runs of one job, the worst first.
enum class Harm : std::uint8_t { cut, delayed, missed };

/// What a downtime does to all jobs.
struct Harms {
  Interval window;
  /// If no job starts from then on, none is cut but those that are active already.
  UtcTime stop = window.from;
  /// By `Harm`.
  std::array<std::int64_t, 3> runs{};
  std::set<Name> critical_jobs;
  /// The jobs that would miss their deadline even if they went on right after the window.
  std::set<std::string> late_jobs;
  /// The jobs whose latest start passes within the window, so that they never start.
  std::set<std::string> lapsing_jobs;
  /// By whether the job is ordinary, the harm and the job: its first such run, and their number.
  std::map<std::tuple<bool, Harm, std::string>, std::pair<const ExpectedRun*, std::int64_t>> jobs;
};

/// Weighs the downtimes of one length that begin at a quarter of an hour.
class WindowFinder {
 public:
  /// `runs` are in order, and reach to the end of the last window. A window begins from `starts.from` on,
  /// and before `starts.to`.
  WindowFinder(const Context& context, std::vector<ExpectedRun> runs, Seconds length, Interval starts);

  /// Of those that are allowed, by their harm to all systems, whose finders have the same length and starts.
  /// They do not overlap. Of equal ones, the earlier comes first.
  static std::vector<Interval> best(const std::vector<WindowFinder>& systems, std::size_t count,
                                    const std::function<bool(Interval)>& is_allowed);
  /// It may begin at any time.
  Harms harms_of(Interval window) const;

 private:
  /// What the config says of a job, or of one that follows it: to hold a job up is to hold up all of those.
  enum class Stake : std::uint8_t { none, deadline, critical };

  /// By the index of a job's name.
  static std::vector<Stake> stakes_of(const Facts& facts);
  bool is_critical(const ExpectedRun& run) const;
  bool misses_deadline(const ExpectedRun& run, Interval window) const;
  /// For the windows that begin after `after`, and up to `until`.
  void add_cost(UtcTime after, UtcTime until, std::int64_t cost);
  void add_costs(const ExpectedRun& run, UtcTime previous);

  const Context& context_;
  std::vector<ExpectedRun> runs_;
  Seconds length_;
  UtcTime first_;
  /// By the start of the window, in quarters of an hour from `first_`.
  std::vector<std::int64_t> costs_;
  std::vector<Stake> stakes_ = stakes_of(context_.facts);
};

}  // namespace basiscope
