#pragma once

#include "analysis/context.hpp"
#include "plan/gain.hpp"
#include "plan/words.hpp"

namespace basiscope {

/// Sizes over 24 months as things are and under the plan, the days on which limits are reached, and the
/// back-test.
void add_forecast(const Context& context, const std::vector<Decision>& decisions, Report& report);

}  // namespace basiscope
