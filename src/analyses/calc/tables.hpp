#pragma once

#include "calc/scenario.hpp"

#include "util/message.hpp"

/// What a scenario is and gives, as tables.
namespace basiscope {

inline constexpr Phrase calculation_section = say("Calculation");

/// Beside inputs `from_data`, a default is called assumed.
Table inputs_table(const Scenario& scenario, bool from_data);
Table results_table(const Scenario& scenario);
/// Has no rows without segments.
Table segments_table(const Scenario& scenario);

/// The inputs that differ, and all results. Both scenarios are of one calculator.
Table comparison_table(const Scenario& scenario, const Scenario& other);

/// All calculators.
Table calculators_table();
/// The inputs and formulas of one, for its help.
std::string describe(const Calculator& calculator);

}  // namespace basiscope
