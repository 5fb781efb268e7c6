#pragma once

#include "schedule/chains.hpp"
#include "schedule/work.hpp"

namespace basiscope {

/// How a job stands with its deadline of one day.
struct DeadlineState {
  enum class Outcome { met, on_course, at_risk, missed };

  Outcome outcome = Outcome::met;
  UtcTime deadline;
  /// The run that is meant for that day. Null if there is none.
  const JobRun* run = nullptr;
  /// When it ended or, by the usual runtimes, will end. Unknown if it never will.
  UtcTime end;
  /// Where the end is unknown: the run that it is, or waits for, which is cancelled, not released, or far
  /// beyond its usual runtime.
  const JobRun* obstacle = nullptr;
};

/// A job that has a deadline. Names that differ only by a date are one
/// job.
struct WatchedJob {
  std::string name;
  JobDuty duty;
  ClientJob runs;

  const JobRun& last_run() const { return *runs.whole.runs.back(); }
};
std::vector<WatchedJob> jobs_with_deadlines(std::span<const JobRuns> jobs, const Facts& facts);

/// The deadlines from the last that has passed by `time.from` to the next after `time.to`, each if the job
/// has a run or is expected for it.
std::vector<DeadlineState> judge_deadlines(const WatchedJob& job, Interval time, UtcTime now,
                                           const Facts& facts);

}  // namespace basiscope
