#pragma once

#include "sap/import/options.hpp"
#include "sap/snapshot.hpp"

namespace basiscope {

/// Puts the imported records in the order that `Snapshot` promises, and makes one record of those that
/// share a key. It settles the coverage of each table, and makes rows count once that several files have.
/// Throws `Failure` for the exports of two systems, and for an overlap that cannot be resolved.
void merge_records(Snapshot& snapshot, const ImportOptions& options);

}  // namespace basiscope
