#pragma once

#include "history/store.hpp"
#include "sap/snapshot.hpp"

namespace basiscope {

/// Appends the runs of a system, with their steps and links, to a snapshot that is not merged yet. Those that
/// were last seen before `present_from` are marked as deleted, or left out if they had not ended.
void load_runs(const HistoryStore& store, const StoredSystem& system, UtcTime present_from, bool with_past,
               Snapshot& snapshot);

/// An addition that has only the latest runs also counts the others. If those counts tell of more runs than
/// were `loaded`, this is the time from which runs were read, and else unknown.
LocalTime lacks_runs_before(const HistoryStore& store, const StoredSystem& system, std::int32_t place,
                            std::span<const JobRun> loaded);

}  // namespace basiscope
