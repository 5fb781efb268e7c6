#pragma once

#include "util/zone.hpp"

namespace basiscope::os {

/// The present time. Without a known zone, times are taken as they stand, and so is this computer's clock.
UtcTime clock_time(const Zone& zone);

}  // namespace basiscope::os
