#pragma once

#include "buffer/sim/engine.hpp"
#include "report/report.hpp"

/// The figures of a run, as every table of runs shows them.
namespace basiscope {

std::vector<TableColumn> result_columns(std::vector<TableColumn> first);
Row result_row(Row first, const SimCounts& counts, const AccessCosts& costs);

/// To the microsecond.
Value modelled_time(double seconds);

/// Throws `Failure` if the runs of a command have too many `events` together.
void check_event_limit(double events);

}  // namespace basiscope
