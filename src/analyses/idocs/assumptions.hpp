#pragma once

#include "analysis/context.hpp"

namespace basiscope {

/// Says what the sizes of IDocs rest on, and which statuses count as archivable.
void add_idoc_assumptions(const Facts& facts, Report& report);

}  // namespace basiscope
