#pragma once

#include "buffer/sim/engine.hpp"
#include "report/report.hpp"

namespace basiscope {

/// One quantity of a simulation, and the values to give it.
struct SimSweep {
  struct Quantity {
    std::string_view key;
    Phrase label;
    /// The same within a sentence.
    Phrase noun;
    Unit unit;
    double least;
    double most;
    void (*apply)(Simulation&, double);
    /// The values to try if the user names none.
    std::vector<double> (*usual)(const Simulation&);
  };
  const Quantity* quantity = nullptr;
  std::vector<double> values;
};

/// sync_interval, buffer_size and change_rate.
std::span<const SimSweep::Quantity> sweep_quantities();

/// A table and a chart of the results, and the value at which buffering stops paying.
void add_sweep(const Simulation& simulation, const SimSweep& sweep, unsigned threads, Report& report);

}  // namespace basiscope
