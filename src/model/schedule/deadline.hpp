#pragma once

#include "schedule/chains.hpp"
#include "schedule/series.hpp"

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

/// The series of the jobs that have a deadline, by the job's name. Names that differ only by a date are one
/// job.
struct WatchedJob {
  std::string name;
  JobDuty duty;
  Series series;
};
std::vector<WatchedJob> jobs_with_deadlines(std::span<const JobRuns> jobs, const Facts& facts);

/// The deadlines from the last that has passed by `since` to the next after `now`, each if the job is
/// expected for it.
std::vector<DeadlineState> judge_deadlines(const Series& series, Seconds time_of_day, UtcTime since,
                                           UtcTime now, const Facts& facts);

/// The median of the latest finished runs of that name.
Seconds usual_runtime(Name job, const Snapshot& data);

}  // namespace basiscope
