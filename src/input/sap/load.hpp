#pragma once

#include <vector>

#include "read/bytes/source.hpp"
#include "sap/import/options.hpp"
#include "sap/snapshot.hpp"

namespace basiscope {

/// Reads all tables in `files`. A file that is no known table is skipped, unless the user named it.
/// Throws `Failure` for one that is damaged, ambiguous or lacks a required column, since a report without
/// it would look complete.
Snapshot load_snapshot(const std::vector<Source>& files, const ImportOptions& options);

/// Its first step, for a caller that adds rows of its own before `merge_records`. A copy of a file is
/// skipped.
Snapshot import_files(const std::vector<Source>& files, const ImportOptions& options);

/// Adds just these tables to a snapshot that is not merged yet.
void import_tables(const std::vector<TableSource>& sources, const ImportOptions& options, Snapshot& snapshot);

}  // namespace basiscope
