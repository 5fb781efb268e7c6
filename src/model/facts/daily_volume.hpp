#pragma once

#include <span>
#include <vector>

#include "options/threshold.hpp"

namespace basiscope {

inline constexpr Threshold bulk_load_factor{"bulk_factor", 5, 1.1, 1000,
                                            say("A day with this many times the normal rows is a bulk load")};

/// For each of consecutive days: what is normal there if it has `factor` times as many rows, and else a
/// negative number. Normal is the busier of the two weeks before and after, so neither the old end that
/// clean-up has thinned nor a weekly peak looks like a bulk load.
std::vector<double> find_bulk_days(std::span<const double> rows, double factor);

}  // namespace basiscope
