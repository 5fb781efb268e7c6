#pragma once

#include "retention/decide.hpp"

namespace basiscope {

/// The steps that carry the decisions out, the largest gain first.
void add_actions(const std::vector<Decision>& decisions, const Facts& facts, Report& report);

}  // namespace basiscope
