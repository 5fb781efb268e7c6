#pragma once

#include "jobs/case.hpp"
#include "schedule/absence.hpp"

namespace basiscope {

/// When several jobs miss their runs while nothing else starts, the system was down or the export has a
/// hole. That is said once, and not reported for each job.
struct MissedRuns {
  explicit MissedRuns(const JobCase& jobs);

  struct Silence {
    Interval time;
    /// The last run of each piece of work that missed runs in it, with those.
    std::vector<std::pair<const JobRun*, MissedSlots>> gaps;
  };

  /// Those times, in order.
  std::vector<Silence> silences;
  /// With the gaps that none of them explains.
  std::vector<Absence> absences;
};

}  // namespace basiscope
