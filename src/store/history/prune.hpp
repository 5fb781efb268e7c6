#pragma once

#include <vector>

#include "history/entries.hpp"

namespace basiscope {

/// The rows that were removed, by what they held.
using Pruned = std::vector<std::pair<Phrase, std::int64_t>>;

/// So long, what was pruned, dropped or taken back can be brought back.
inline constexpr Seconds way_back = 30 * one_day;

/// Removes from the derived tables what the system's prunes take. The latest state of each area stays, and so
/// do the runs that the system still has.
Pruned apply_prunes(const HistoryStore& store, const StoredSystem& system);

/// What the derived tables have of a system.
Pruned rows_of_system(const HistoryStore& store, const StoredSystem& system);

/// Erases the exports that were pruned, dropped or taken back up to that time of the computer's clock.
/// Returns how many.
std::int64_t erase_for_good(const HistoryStore& store, const StoredSystem& system, UtcTime made_until);

}  // namespace basiscope
