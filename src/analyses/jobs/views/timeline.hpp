#pragma once

#include "jobs/selection.hpp"

#include "schedule/shortage.hpp"

namespace basiscope {

/// Adds the timeline of the latest runs, whatever the filter, and one around each of the worst shortages
/// that it does not reach. Points the saturation findings in `report` at them.
void add_timelines(const Context& context, const Occupancy& occupancy, const LateStarts& late,
                   const JobFilter& filter, Report& report);

}  // namespace basiscope
