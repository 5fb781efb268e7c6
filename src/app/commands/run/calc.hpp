#pragma once

#include "commands/command.hpp"

namespace basiscope {

Outcome run_calc(const Request& request);

/// The inputs and formulas of the calculator that `words` name, if they do.
std::string calc_help(const std::vector<std::string>& words);

}  // namespace basiscope
