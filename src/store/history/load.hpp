#pragma once

#include "history/stored_exports.hpp"

namespace basiscope {

/// What one system of a history holds, with `files` as further exports that are not stored.
Snapshot load_with_history(const HistoryStore& store, const StoredSystem& system,
                           const std::vector<Source>& files, ImportOptions options);

/// The same, while a history is derived and has come as far as the addition at `place`. The snapshot's first
/// inputs are the `exports`.
Snapshot load_state(const HistoryStore& store, const StoredSystem& system, std::int32_t place,
                    const ImportOptions& options, std::vector<StoredExport>& exports);

/// Fills in what the stored states show: the snapshot's `past_volumes` and `runs_complete_since`.
void load_observed(const HistoryStore& store, const StoredSystem& system, Snapshot& snapshot);

}  // namespace basiscope
