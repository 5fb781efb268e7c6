#pragma once

#include "jobs/check.hpp"

namespace basiscope {

/// What the rules on an active run have in common. Its summary says how long the run has been active.
JobFinding finding_on_active(const WorkCase& job, const Rule& rule, Severity severity, const JobRun& run,
                             const Liveness& liveness);

}  // namespace basiscope
