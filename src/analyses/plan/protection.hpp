#pragma once

#include "analysis/context.hpp"
#include "plan/gain.hpp"
#include "plan/words.hpp"

namespace basiscope {

/// Findings on holds and minimums: where they override what was asked for, where a clean-up program cannot
/// express them, and where the clean-up that runs today breaks them.
void check_protection(const std::vector<Decision>& decisions, const Facts& facts, bool asked_for,
                      Report& report);

}  // namespace basiscope
