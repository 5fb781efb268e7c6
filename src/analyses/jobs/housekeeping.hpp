#pragma once

#include <optional>

#include "analysis/context.hpp"

namespace basiscope {

/// Adds the findings and the table of the standard clean-up programs. With `only`, of the one that cleans
/// that area.
void audit_housekeeping(const Context& context, Report& report, std::optional<Area> only = {});

}  // namespace basiscope
