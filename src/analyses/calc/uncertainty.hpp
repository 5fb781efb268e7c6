#pragma once

#include "calc/scenario.hpp"

#include "util/message.hpp"

namespace basiscope {

inline constexpr Phrase uncertainty_section = say("How sure it is");

/// The tornado chart and its table: what `output` does when each setting alone moves through its range, or
/// else by a fifth.
void add_sensitivity(const Scenario& scenario, std::size_t output, Report& report);

/// The calculator's variables for each draw from the ranges. None if no setting is a range.
using Draws = std::vector<std::vector<double>>;
Draws draw_from_ranges(const Scenario& scenario, std::uint64_t seed);

/// P10, P50 and P90 of each output. Those of `main` are headlines.
void add_percentiles(const Calculator& calculator, const Draws& draws, std::size_t main, std::uint64_t seed,
                     Report& report);

}  // namespace basiscope
