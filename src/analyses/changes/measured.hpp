#pragma once

#include "changes/clean_up.hpp"
#include "history/derive.hpp"

namespace basiscope {

/// By how much tables have shrunk, which is negative if they grew. Nothing where no two lists show it.
struct Shrinkage {
  std::optional<Memory> memory;
  std::optional<Disk> disk;
};

/// The size lists that a history had at one of its additions.
Snapshot size_lists_at(const HistoryStore& store, const StoredSystem& system, std::int32_t place,
                       const Judge& judge);

/// Adds what the lists show of the tables that the area's clean-up makes smaller. Returns whether they show
/// any: that takes a list from the week before the clean-up, and one from the day of its proof or later.
bool add_shrinkage(const Snapshot& before, const Snapshot& after, const AreaStates& area, const Judge& judge,
                   Shrinkage& sum);

}  // namespace basiscope
