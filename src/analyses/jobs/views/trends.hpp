#pragma once

#include "jobs/selection.hpp"
#include "schedule/job_group.hpp"

namespace basiscope {

/// Adds a runtime chart for the jobs of the worst findings in `report`, and then for the first of the
/// `heaviest` jobs. Points those findings at them.
void add_trends(const Context& context, const Selection& selection, const std::vector<JobGroup>& families,
                const std::vector<std::string>& heaviest, Report& report);

}  // namespace basiscope
