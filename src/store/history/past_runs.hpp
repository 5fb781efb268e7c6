#pragma once

#include "history/store.hpp"
#include "sap/snapshot.hpp"

/// Of a history's runs, the recent ones are enough to judge the present. The others are its past. Their
/// column `past` has the day of their start in place of 0, and leads the table's key, so that an addition and
/// a morning never touch their pages. Steps and links follow their run, by a trigger.
namespace basiscope {

/// Brings back the past runs that `exports` may have too, so that none is stored twice.
void recall_runs(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports);

/// The system's row keeps the number of its past runs. This counts them anew, after some were deleted or
/// copied.
void count_past_runs(const HistoryStore& store, const StoredSystem& system);

/// All runs that started from this time on are recent. Unknown if the system has no past.
UtcTime end_of_past(const HistoryStore& store, const StoredSystem& system);

}  // namespace basiscope
