#pragma once

#include "facts/facts.hpp"

namespace basiscope {

/// The first start from which on the export holds about as many runs a day as it does lately. Before that
/// lie only the rows that clean-up left behind, which show neither the load nor what has not run. Unknown
/// if no run has started.
UtcTime start_of_complete_runs(const Snapshot& data);

/// The same, as a fact.
inline UtcTime runs_complete_from(const Facts& facts) {
  return start_of_complete_runs(facts.data);
}

/// The time from which clean-up has left the runs of every job class that has many. It often keeps one class
/// longer than another.
UtcTime start_of_all_classes(const Snapshot& data);

}  // namespace basiscope
