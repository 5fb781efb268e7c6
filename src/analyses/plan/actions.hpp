#pragma once

#include "analysis/context.hpp"
#include "plan/gain.hpp"
#include "plan/words.hpp"

namespace basiscope {

/// The steps that carry the decisions out, the largest gain first.
void add_actions(const std::vector<Decision>& decisions, const Facts& facts, bool asked_for, Report& report);

}  // namespace basiscope
