#pragma once

#include "sap/import/options.hpp"
#include "sap/snapshot.hpp"

namespace basiscope {

/// Puts the imported records in the order that `Snapshot` promises, and makes one record of those that
/// share a key. It settles the coverage of each table, and makes rows count once that several files have.
/// Throws `Failure` for the exports of two systems, and for an overlap that cannot be resolved.
void merge_records(Snapshot& snapshot, const ImportOptions& options);

// These are its steps.

/// Groups the runs by name, merges them and orders them by time, without a second copy in memory.
/// Of two rows with one key, the later state wins. A row of a list without keys is merged into a row of
/// TBTCO or of another list that shows the same run, and never into its own twin.
void merge_runs(Snapshot& snapshot, unsigned threads);
/// Orders the IDocs and the copies of messages, and keeps the later of those that share a key.
void merge_volumes(Snapshot& snapshot);
/// Orders number ranges, variants and archives, and keeps the later of two settings.
void merge_system_data(Snapshot& snapshot);
/// Orders the fields of tables, and drops what has been read twice.
void merge_buffer_data(Snapshot& snapshot);

}  // namespace basiscope
