#pragma once

#include "history/entries.hpp"
#include "sap/import/options.hpp"
#include "sap/snapshot.hpp"

/// A table that was left out is kept as an export without a source, whose file is the table's name.
namespace basiscope {

void store_left_out(const HistoryStore& store, const Entry& entry, const Snapshot& exports);

/// Adds those of the latest extract or collection up to that place, unless a later export has them.
void load_left_out(const HistoryStore& store, const StoredSystem& system, std::int32_t place,
                   const ImportOptions& options, Snapshot& snapshot);

}  // namespace basiscope
