#pragma once

#include "analysis/context.hpp"

namespace basiscope {

/// Adds what the retentions would remove, the actions and the forecast. If the plan is asked for, it throws
/// `Failure` where the inputs cannot answer.
void add_plan(const Context& context, Report& report);

}  // namespace basiscope
