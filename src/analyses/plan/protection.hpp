#pragma once

#include "retention/decide.hpp"

namespace basiscope {

/// Findings on holds and minimums: where they override what was asked for, where a clean-up program cannot
/// express them, and where the clean-up that runs today breaks them.
void check_protection(const std::vector<Decision>& decisions, const Facts& facts, Report& report);

}  // namespace basiscope
