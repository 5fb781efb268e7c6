#pragma once

#include "history/store.hpp"

/// Deriving starts from the base: the rows that a history has without the exports that they came from. Those
/// are all that an earlier schema held, and the runs that have outlived an erased addition. Each derived
/// table has a twin for them, whose name begins with "base_".
namespace basiscope {

/// Empties the derived tables, but for the states before `kept_before`, and fills them from the base if that
/// `counts`.
void return_to_base(const HistoryStore& store, const StoredSystem& system, UtcTime kept_before, bool counts);

/// Converts the times of the base and of the migrated exports from the system's zone into another.
void shift_base(const HistoryStore& store, const StoredSystem& system, const Zone& zone);

/// Leaves in the base, of the time before `before`, just what the derived tables still have.
void cut_base(const HistoryStore& store, const StoredSystem& system, UtcTime before);

void erase_base(const HistoryStore& store, const StoredSystem& system);

}  // namespace basiscope
