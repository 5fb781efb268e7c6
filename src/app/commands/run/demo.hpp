#pragma once

#include "commands/command.hpp"

namespace basiscope {

/// The sample system's exports, in memory.
std::vector<Source> sample_sources(std::uint64_t seed);

/// Reports on the sample system's exports, which are read like any user's.
/// Says in a report that it was made of those.
void mark_as_sample(Report& report);

Outcome run_demo(const Request& request);

}  // namespace basiscope
