#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "schedule/capacity.hpp"
#include "schedule/interval.hpp"
#include "schedule/liveness.hpp"
#include "schedule/moments.hpp"

namespace basiscope {

inline constexpr Threshold late_minutes{"late_minutes", 2, 0, 100'000,
                                        say("A start is late from this delay")};

/// The delay from which a start is late.
inline Seconds late_delay(const Facts& facts) {
  return std::max<Seconds>(1, scaled(facts.thresholds[late_minutes], one_minute));
}

/// How many jobs ran on one server at any moment.
class ServerLoad {
 public:
  enum class Source { config, process_list, peak, waits, modes };

  /// `Name::none` stands for all servers together, where the export does not name them.
  Name server{};
  /// Its background work processes, and how that number is known.
  Capacity capacity;
  Source source = Source::peak;
  /// The operation modes give it processes that its runs disprove, and so they are not used.
  bool disproves_modes = false;
  /// The most jobs that ran at once for more than a moment.
  std::int64_t peak = 0;
  /// What shows its limits: when jobs of class A started, and the waits of the others' late starts.
  std::vector<UtcTime> class_a_starts;
  std::vector<Interval> waits;

  std::int64_t runs() const { return std::ssize(starts_); }

  std::int64_t busy_at(UtcTime time) const;
  /// The same without those that end a moment later, since a process may be handed on before its job's end is
  /// written.
  std::int64_t lasting_at(UtcTime time) const;
  /// Calls `visit` with each time at which one of the latest `count` runs started, and `lasting_at` then.
  void visit_starts(std::size_t count, const std::function<void(UtcTime, std::int64_t)>& visit) const;

  /// The mean and the highest number of busy processes in each of `count` steps.
  std::vector<double> mean_busy(UtcTime from, Seconds step, std::size_t count) const;
  std::vector<std::int64_t> most_busy(UtcTime from, Seconds step, std::size_t count) const;
  UtcTime end_of_nth_last(std::size_t count, Interval period) const;
  /// How many touch `period`.
  std::int64_t runs_during(Interval period) const;
  /// The times that touch `period` and in which no job of class A, or else of B or C, could start. The
  /// pause in which one job hands over to the next does not end one.
  std::span<const Interval> full_during(Interval period, bool class_a = false) const;

 private:
  friend class Occupancy;

  /// To be called when it has all runs. `processes_seen` counts the distinct work process numbers in them.
  /// The operation modes count if the config says nothing, and the runs agree with them.
  void complete(std::int64_t processes_seen, const std::optional<Capacity>& by_modes, const Zone& zone);
  bool fits(const Capacity& stated, const Zone& zone) const;
  std::vector<Interval> find_full(bool for_class_a, const Zone& zone) const;

  std::vector<Interval> full_;
  std::vector<Interval> full_for_a_;
  // Sorted separately. At least k jobs run from starts_[i + k - 1] to ends_[i], so no sweep is needed.
  Moments starts_;
  Moments ends_;
};

/// Work process occupancy, rebuilt from all runs whatever the filter.
class Occupancy {
 public:
  explicit Occupancy(const Facts& facts);

  /// When the run held a process. Nothing for one that has no times or is only shown as running.
  std::optional<Interval> busy(const JobRun& run) const {
    const UtcTime end = run.has_runtime() && !run.counted  ? run.end
                        : run.status == JobStatus::running ? busy_until_now(run)
                                                           : UtcTime();
    return end ? std::optional(Interval{run.start, end}) : std::nullopt;
  }
  bool is_class_a(const JobRun& run) const { return class_a_by_origin_[run.origin] != 0; }
  /// The single runs that started late, in the order of the snapshot.
  const std::vector<const JobRun*>& late_runs() const { return late_runs_; }

  /// Ordered by name.
  const std::vector<ServerLoad>& servers() const { return servers_; }
  const ServerLoad& server_of(const JobRun& run) const { return servers_[server_by_origin_[run.origin]]; }
  /// The full history, or its last 90 days. Unknown if no run has times.
  Interval window() const { return window_; }
  /// A time at or after which at least `count` runs end, up to the end of `period`. Unknown if no server has
  /// so many.
  UtcTime end_of_nth_last(std::size_t count, Interval period) const;
  /// How many touch `period`.
  std::int64_t runs_during(Interval period) const;

 private:
  void add_runs(const Snapshot& data, Seconds late);
  void note_late(const JobRun& run, Seconds late, const Snapshot& data);
  UtcTime busy_until_now(const JobRun& run) const;

  const RunningJobs& running_;
  UtcTime now_;
  std::vector<ServerLoad> servers_;
  std::vector<std::size_t> server_by_origin_;
  std::vector<std::uint8_t> class_a_by_origin_;
  std::vector<const JobRun*> late_runs_;
  Interval window_;
};

}  // namespace basiscope
