#pragma once

#include "buffer/advice/table_use.hpp"
#include "buffer/sim/simulation.hpp"

/// What a table would cost with some buffering: by a formula, which is quick enough for every table and
/// kind, and as a simulation.
namespace basiscope {

struct BufferEstimate {
  /// On the database, in the period of the counters.
  double db_seconds = 0;
  /// Of that: the rows of loads.
  double loaded_rows = 0;
  /// On each server.
  std::int64_t bytes = 0;
  std::int64_t entries = 0;
};

/// It takes reads and changes to come at random, and evenly over keys and servers.
BufferEstimate estimate_buffering(const TableUse& use, Buffering buffering, const BufferSystem& system);

/// Of the reads on a server that only reads, the share that meet a row which has been changed since the last
/// poll. Changes are taken to spread evenly over the rows. 0 if there is known to be just one server.
double stale_share(const TableUse& use, const BufferSystem& system);

/// The same workload for the simulator, for the period of the counters or as much of it as has `most_events`.
Simulation fit_simulation(const TableUse& use, const BufferSystem& system, double most_events);

}  // namespace basiscope
