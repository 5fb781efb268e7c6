#pragma once

#include "jobs/selection.hpp"
#include "schedule/chains.hpp"

namespace basiscope {

/// The latest run of each chain that has a selected job, and `in_detail` the latest of them job by job.
void add_chains(const Context& context, const Chains& chains, const Selection& selection, bool in_detail,
                Report& report);

}  // namespace basiscope
