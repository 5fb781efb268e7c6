#pragma once

#include "calc/scenario.hpp"

namespace basiscope {

struct Target {
  std::size_t output = 0;
  double value = 0;
  bool at_least = false;

  bool is_met_by(double result) const {
    constexpr double noise = 1e-13;
    return at_least ? result >= value * (1 - noise) : result <= value * (1 + noise);
  }
};

/// "total=50", "total<=50GB" or "freed_gb>=20". A plain = keeps a cost within the value and has a gain reach
/// it. The last sign may also follow an =, as in "total=>=50".
Result<Target> parse_target(std::string_view text, const Calculator& calculator);

struct Solution {
  enum class Kind {
    /// The target holds up to `value`, or from it.
    up_to,
    from,
    /// It holds for every allowed value, or for none. `value` then comes nearest.
    always,
    never
  };
  Kind kind;
  double value = 0;
  /// The output at that value.
  double reached = 0;
};

/// Finds the last value of a setting for which the target holds, rounded to the side on which it does.
/// It bisects, and so takes the output to rise or fall throughout the input's range.
Solution solve(const Scenario& scenario, std::size_t setting, const Target& target);

/// The answer in a sentence.
Message describe(const Solution& solution, const Scenario& scenario, std::size_t setting,
                 const Target& target);

}  // namespace basiscope
