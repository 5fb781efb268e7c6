#pragma once

#include "facts/facts.hpp"

namespace basiscope {

/// The ended runs of at least that age that no choice explains. A choice shows in that the jobs of one
/// class, or the runs of one name, reach back without a break to an age that is a plausible retention.
std::int64_t runs_kept_without_reason(const Facts& facts, Days age);

}  // namespace basiscope
