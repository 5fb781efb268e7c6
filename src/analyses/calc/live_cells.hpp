#pragma once

#include "calc/scenario.hpp"

/// A scenario as the cells of a workbook: each setting and output has a name, and formulas use those.
namespace basiscope {

/// A setting's cell. That of "orders.payload" is payload_1 if orders is the first segment.
LiveCell live_input(const Scenario& scenario, std::size_t setting);

/// An output's cell, for a segment or for the whole.
LiveCell live_output(const Scenario& scenario, std::size_t variable, std::optional<std::size_t> segment = {});

/// Adds to `row` the hidden cells that evaluate the scenario with `setting` taken from the column
/// `value_column` of that row. `evaluate` must have just done the same. Returns, for each output, the formula
/// of its result.
std::vector<std::string> add_live_evaluation(const Scenario& scenario, std::size_t setting,
                                             std::size_t value_column, const Evaluator& evaluate,
                                             const std::vector<double>& whole, std::vector<LiveCell>& row);

}  // namespace basiscope
