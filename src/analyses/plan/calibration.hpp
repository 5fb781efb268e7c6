#pragma once

#include <functional>

#include "analysis/context.hpp"

namespace basiscope {

/// The inputs of a calculator that the data shows, by key and in the input's unit. A choice is an index.
/// `present_value` gives an input on which a measurement depends.
std::map<std::string, double> measure_inputs(std::string_view calculator, const Context& context,
                                             const std::function<double(std::string_view)>& present_value);

}  // namespace basiscope
