#pragma once

#include "history/store.hpp"
#include "sap/import/options.hpp"
#include "sap/snapshot.hpp"

namespace basiscope {

/// One system of a history, with `files` as exports that are later than it.
Snapshot load_with_history(const HistoryStore& store, const StoredSystem& system,
                           const std::vector<Source>& files, ImportOptions options);

}  // namespace basiscope
