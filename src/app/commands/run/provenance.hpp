#pragma once

#include "analysis/context.hpp"

namespace basiscope {

/// Says in `report` what it rests on: the inputs and their warnings, the as-of time, and the zone.
/// With an `area`, the times of the others are of no concern.
void add_provenance(const Context& context, std::optional<Area> area, Report& report);

}  // namespace basiscope
