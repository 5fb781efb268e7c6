#pragma once

#include "history/stored_exports.hpp"

/// When the exports go out of use that `CoverageSettler` does not judge. Both mark them as replaced by
/// `entry`.
namespace basiscope {

/// For settings, sizes, counters and lists of one moment. A later export stands in for such a file if it is
/// about at least half of the same tables, servers or clients.
void replace_earlier_settings(const HistoryStore& store, const StoredSystem& system, const Entry& entry,
                              const ImportOptions& options);

/// For the exports that describe the rows of a main table, as EDIDS does those of EDIDC. They go with the
/// export of that table which they came with. Returns whether any did.
bool replace_earlier_details(const HistoryStore& store, const StoredSystem& system, const Entry& entry,
                             const ImportOptions& options);

}  // namespace basiscope
