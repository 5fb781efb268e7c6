#pragma once

#include "calc/solve.hpp"
#include "calc/sweep.hpp"

namespace basiscope {

/// A scenario, and what the user wants to know beyond its results.
struct Calculation {
  Scenario scenario;
  /// Without it, the calculator's own chart is shown.
  std::optional<Sweep> sweep;
  /// The setting to solve for, and its target.
  std::optional<std::pair<std::size_t, Target>> goal;
  std::optional<Scenario> compared;
  std::uint64_t seed = 1;
  bool for_workbook = false;
  /// Some inputs were measured in exports.
  bool from_data = false;
};

/// Where there is a solution, it is put into the scenario, and all results are at that value.
Report calculate(Calculation& calculation);

}  // namespace basiscope
