#pragma once

#include "buffer/sim/simulation.hpp"

namespace basiscope {

/// Hands the events to `take` in the order of time, some at once, until it returns false. Those of a stream
/// depend on the seed and the stream alone, and take no memory.
void play_workload(const Simulation& simulation, const std::function<bool(std::span<const Event>)>& take);

}  // namespace basiscope
