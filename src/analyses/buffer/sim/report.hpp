#pragma once

#include "buffer/sim/sweep.hpp"

namespace basiscope {

struct SimQuestions {
  /// Run each table with every kind of buffering.
  bool compare = false;
  /// One without values takes the usual ones.
  std::vector<SimSweep> sweeps;
  /// "KEY" or "TABLE:KEY". By default that of the first write.
  std::string watched;
  unsigned threads = 1;
};

/// Throws `UsageError` for a question that the simulation cannot answer.
Report simulation_report(const Simulation& simulation, SimQuestions questions);

}  // namespace basiscope
