#pragma once

#include "history/store.hpp"
#include "sap/snapshot.hpp"

namespace basiscope {

/// Which run followed which. A job count that comes again keeps its latest link.
void store_job_links(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports);

/// Adds the stored links before those that `snapshot` has, which are newer.
void load_job_links(const HistoryStore& store, const StoredSystem& system, Snapshot& snapshot);

}  // namespace basiscope
