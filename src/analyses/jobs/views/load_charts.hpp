#pragma once

#include "jobs/load/profile.hpp"
#include "schedule/occupancy.hpp"

namespace basiscope {

/// Adds the table of servers, their occupancy over time, and the heat map by hour and weekday.
void add_load_charts(const Context& context, const Occupancy& occupancy, const LoadProfile& profile,
                     Report& report);

}  // namespace basiscope
