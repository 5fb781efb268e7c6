#pragma once

#include "sap/snapshot.hpp"

namespace basiscope {

/// Computes `Facts::runs_complete_from`.
UtcTime start_of_complete_runs(const Snapshot& data);

/// The time from which clean-up has left the runs of every job class that has many. It often keeps one class
/// longer than another.
UtcTime start_of_all_classes(const Snapshot& data);

}  // namespace basiscope
