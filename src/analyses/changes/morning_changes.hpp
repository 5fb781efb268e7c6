#pragma once

#include <functional>

#include "history/store.hpp"
#include "report/conclude.hpp"

namespace basiscope {

/// Marks the findings of a concluded morning that are new or worse since the state before `exported`, and
/// adds a table of the resolved ones that `is_selected`. It does nothing if the history has no such state.
void add_morning_changes(const HistoryStore& store, const StoredSystem& system, UtcTime exported,
                         std::span<const Acceptance> accepted,
                         const std::function<bool(const Finding&)>& is_selected, Report& morning);

}  // namespace basiscope
