#pragma once

#include "buffer/sim/simulation.hpp"
#include "config/settings.hpp"

namespace basiscope {

/// The files that a path in a scenario names.
using FindFiles = std::function<std::vector<Source>(const std::string&)>;

/// Reads a scenario, and its trace or the exports that it is fitted to. Throws `Failure`.
Simulation read_simulation(const Source& source, const FindFiles& find, const Settings& settings);

/// A scenario with every key, explained.
std::string_view simulation_template();

}  // namespace basiscope
