#pragma once

#include "calc/scenario.hpp"
#include "read/bytes/source.hpp"

namespace basiscope {

/// Throws `Failure`. A scenario without a name takes that of its file.
Scenario read_scenario(const Source& source);

/// It holds the defaults too, so that it means the same in a release that has other ones.
std::string scenario_text(const Scenario& scenario);

}  // namespace basiscope
