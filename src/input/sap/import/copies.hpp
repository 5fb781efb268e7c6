#pragma once

#include "sap/import/options.hpp"
#include "sap/snapshot.hpp"

namespace basiscope {

/// The files of a snapshot that have the same rows as another, in whatever format. Each diagnostic names one
/// and its original. `sources` are those from which the snapshot was imported.
std::vector<Diagnostic> find_copies(const Snapshot& data, const std::vector<TableSource>& sources,
                                    const ImportOptions& options);

}  // namespace basiscope
