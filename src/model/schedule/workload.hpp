#pragma once

#include <functional>

#include "schedule/occupancy.hpp"
#include "schedule/simulation.hpp"

namespace basiscope {

inline constexpr Threshold scheduler_seconds{"scheduler_seconds", 60, 1, 3600,
                                             say("How often the background scheduler wakes: rdisp/btctime")};

/// How the runs of some time have fared.
struct Delays {
  std::int64_t runs = 0;
  std::int64_t late_starts = 0;
  /// Of the late ones.
  Seconds wait = 0;
  Seconds longest = 0;
  /// A run that is cancelled, dropped or never starts misses its deadline too.
  std::int64_t missed_deadlines = 0;
  /// By how much the runs that end too late do so.
  Seconds overshoot = 0;
  /// Successors that start outside their `may_start`, and runs that find no process at all.
  std::int64_t misplaced = 0;

  /// Whether a simulation is within a third of what was `observed`, or near it in any case.
  bool matches(const Delays& observed) const;
};

/// Some runs of a snapshot, in half the memory that pointers would take.
struct ChosenRuns {
  const JobRun* all = nullptr;
  std::vector<std::uint32_t> places;

  const JobRun* operator[](std::size_t index) const { return all + places[index]; }
  std::size_t size() const { return places.size(); }
};

/// The real runs of a period, as requests that can be simulated.
class Workload {
 public:
  /// It also has the runs of `warm_up` before the period, and those that were still active then.
  Workload(const Facts& facts, const std::vector<JobDuty>& duties, Interval counted,
           Seconds warm_up = one_day);

  Interval period;
  /// As it was. Its requests are about in the order of time, and the lists below are in theirs.
  BatchModel batch;
  ChosenRuns runs;
  /// The first request of each one's chain.
  std::vector<std::uint32_t> roots;
  /// Unknown for a run that has none, and empty if none has one.
  std::vector<UtcTime> deadlines;
  /// In the order of the batch's servers.
  std::vector<const ServerLoad*> servers;
  /// Jobs whose target is inferred from where they always ran.
  std::int64_t inferred_targets = 0;
  /// Server groups whose members are known only from where their jobs ran.
  std::int64_t inferred_groups = 0;

  /// When a run was really due, and what then happened.
  UtcTime due(std::size_t index) const { return batch.requests[index].due; }
  Placement observed(std::size_t index) const;
  std::vector<Placement> observed() const;

  bool is_counted(std::size_t index, Interval time) const {
    return due(index) >= time.from && due(index) <= time.to;
  }
  bool misses_deadline(std::size_t index, const Placement& placed) const {
    return has_deadlines() && deadlines[index] &&
           (placed.server == RunRequest::none || placed.busy.to > deadlines[index] ||
            runs[index]->status == JobStatus::aborted);
  }
  bool has_deadlines() const { return !deadlines.empty(); }

  /// Of the runs that were really planned within `time`.
  Delays tally(const std::vector<Placement>& placed, Interval time) const;
  Delays tally(const std::vector<Placement>& placed) const { return tally(placed, period); }
  /// As if the system had never been down. Advice goes by this, since nothing that it could advise helps
  /// during a downtime.
  Delays undisturbed(std::int64_t more_processes = 0) const {
    return tally(batch.simulate({.more_processes = more_processes, .without_downtimes = true}));
  }
  const JobDuty& duty(Name job) const;

 private:
  std::int16_t server_of(std::size_t index) const;
  void add_requests(const Facts& facts);
  void add_targets(const Snapshot& data);
  void add_groups(const Snapshot& data);
  void infer_targets(const Snapshot& data);
  void add_duties(const Snapshot& data, const std::vector<JobDuty>& duties);

  const Occupancy& occupancy_;
  Seconds late_;
  std::map<Name, JobDuty> duties_;
  /// The successors that have a `may_start`.
  std::vector<std::uint32_t> confined_;
};

/// The columns to add for a replay. Empty if the export has them.
std::string lacks_for_replay(const Snapshot& data);
bool is_within(Seconds time_of_day, std::pair<Seconds, Seconds> window);

/// The fewest further processes on each instance with which the `undisturbed` runs fare well enough. Nothing
/// if 64 are too few.
std::optional<std::int64_t> fewest_processes(const Workload& workload,
                                             const std::function<bool(const Delays&)>& is_enough);

}  // namespace basiscope
