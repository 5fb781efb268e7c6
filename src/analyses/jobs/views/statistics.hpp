#pragma once

#include "jobs/selection.hpp"
#include "schedule/job_group.hpp"

namespace basiscope {

/// Adds the tables "jobs" and "families", each ordered by total runtime. Returns the names in the first.
std::vector<std::string> add_statistics(const Context& context, const Selection& selection,
                                        const std::vector<JobGroup>& families, Report& report);

}  // namespace basiscope
