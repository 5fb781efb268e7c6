#pragma once

#include <array>

#include "jobs/check.hpp"
#include "schedule/absence.hpp"

namespace basiscope {

struct RunTotals {
  struct Day {
    std::int64_t finished = 0;
    std::int64_t aborted = 0;
  };

  std::array<std::int64_t, job_statuses.size()> by_status{};
  std::int64_t timed = 0;
  std::int64_t clock_ambiguous = 0;
  Seconds runtime = 0;
  /// By the day since 1970 on which the runs ended.
  std::vector<Day> by_day = std::vector<Day>(static_cast<std::size_t>(LocalTime::max().day()) + 1);
  /// In no particular order.
  std::vector<const JobRun*> cancelled;

  std::int64_t of(JobStatus status) const { return by_status[static_cast<std::size_t>(status)]; }
  std::int64_t ended() const { return of(JobStatus::finished) + of(JobStatus::aborted); }
};

struct JobWeight {
  std::int64_t runs = 0;
  Seconds runtime = 0;
};

/// A run that was cancelled within the last day.
struct Cancellation {
  const JobRun* run;
  /// Unknown if no later run has done its work.
  UtcTime made_up;
  bool is_private = false;
};

/// What one pass over the selected jobs yields. All work on a job is done while its runs are in the cache.
struct Survey {
  explicit Survey(const JobCase& jobs);

  /// These two are of the selected runs. The weights are by `index_of` the job's name.
  RunTotals totals;
  std::vector<JobWeight> weights;
  /// These three are of all runs of those jobs. Their order varies, and `conclude` sorts findings by their
  /// content.
  JobFindings findings;
  std::vector<Absence> absences;
  std::vector<Cancellation> cancellations;
};

}  // namespace basiscope
