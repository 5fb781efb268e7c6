#pragma once

#include "sap/snapshot.hpp"

namespace basiscope {

/// Groups the runs by name, merges them and orders them by time, without a second copy in memory.
/// Of two rows with one key, the later state wins. A row of a list without keys is merged into a row of
/// TBTCO or of another list that shows the same run, and never into its own twin.
void merge_runs(Snapshot& snapshot, unsigned threads);

}  // namespace basiscope
