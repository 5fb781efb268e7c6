#pragma once

#include "facts/job_settings.hpp"
#include "report/report.hpp"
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

/// The series of the jobs that have a deadline, by the job's name. A dated family is one job.
struct WatchedJob {
  std::string name;
  JobDuty duty;
  Series series;
};
std::vector<WatchedJob> jobs_with_deadlines(std::span<const JobRuns> jobs, const JobSettings& settings,
                                            const Snapshot& data);

/// The deadlines from the last that has passed by `since` to the next after `now`, each if the job is
/// expected for it.
std::vector<DeadlineState> judge_deadlines(const Series& series, Seconds time_of_day, UtcTime since,
                                           UtcTime now, const Chains& chains, const Snapshot& data);

/// Of each pattern that gives a deadline, a time to start or the mark "critical" to no job.
void warn_of_unknown_jobs(const Snapshot& data, const JobSettings& settings, Report& report);

/// The median of the latest finished runs of that name.
Seconds usual_runtime(Name job, const Snapshot& data);

}  // namespace basiscope
