#pragma once

#include "spool/analyse.hpp"

namespace basiscope {

/// Adds the use of the number range SPO_NUM and the day on which it runs out.
void check_number_range(const Context& context, const SpoolSettings& settings, Report& report);

}  // namespace basiscope
