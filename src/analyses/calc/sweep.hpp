#pragma once

#include "calc/scenario.hpp"

namespace basiscope {

inline constexpr std::size_t most_sweep_steps = 1000;

/// The values that a sweep gives to one setting.
struct Sweep {
  std::size_t setting = 0;
  std::vector<double> values;
};

/// "retention", "retention=1..30", "retention=5..30:5" or "retention=7,30". Without a range it covers the
/// typical values and the present one.
Result<Sweep> parse_sweep(std::string_view text, Scenario& scenario);

/// A table of `outputs` at each value. A `live` one has formulas, which take far longer to make than its
/// values.
Table sweep_table(const Scenario& scenario, const Sweep& sweep, const std::vector<std::size_t>& outputs,
                  bool live);

}  // namespace basiscope
