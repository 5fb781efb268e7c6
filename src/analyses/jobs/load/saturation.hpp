#pragma once

#include "jobs/load/profile.hpp"
#include "jobs/selection.hpp"
#include "schedule/shortage.hpp"

namespace basiscope {

/// Adds one finding for each time of day at which selected jobs had to wait for a process.
void check_saturation(const Context& context, const JobSettings& settings, const Selection& selection,
                      const LateStarts& late, const LoadProfile& profile, Report& report);

/// Adds to the findings on shortages how many more processes a replay of the latest runs needs.
void add_processes_needed(const Context& context, const JobSettings& settings, const Occupancy& occupancy,
                          Report& report);

}  // namespace basiscope
