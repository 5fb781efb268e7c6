#pragma once

#include <vector>

#include "demo/runs.hpp"

namespace basiscope {

/// Plans the runs that make a real system noisy: departments' jobs with scatter and lock conflicts, an
/// external scheduler, events, chains, archiving, the month-end close and users' own reports. Two things
/// are wrong with them: EXT_FI_DIRECT_DEBIT has stopped, and Z_LE_PICKING_WAVES blocks its chain.
void add_daily_business(Random& random, std::vector<SampleRun>& runs);

}  // namespace basiscope
