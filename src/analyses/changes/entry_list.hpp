#pragma once

#include "history/entries.hpp"
#include "report/report.hpp"

namespace basiscope {

/// The table `entries`: all that was done to the systems of a history, the latest first.
Table entries_table(const HistoryStore& store, const std::vector<StoredSystem>& systems);

/// The table `kept`: what each table of an addition covers, and what it has done to the earlier exports. It
/// warns of one that only adds to them.
Table kept_table(const HistoryStore& store, const StoredSystem& system, const Entry& entry,
                 std::vector<Diagnostic>& warnings);

}  // namespace basiscope
