#pragma once

#include "buffer/sim/simulation.hpp"
#include "read/table.hpp"

namespace basiscope {

/// Gives `simulation` the events of a trace, and its tables their keys. `rows` has each table's rows, or 0
/// where those in the trace are all. Throws `Failure` at the first row that is wrong, since a simulation
/// without it would look right.
void read_trace(const TableSource& source, std::span<const double> rows, Simulation& simulation);

}  // namespace basiscope
