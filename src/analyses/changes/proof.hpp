#pragma once

#include "changes/changes.hpp"
#include "changes/clean_up.hpp"

namespace basiscope {

/// Begins the verdict with what clean-up has freed against what was promised. The table `clean_up` has that
/// by class, and `clean_up_left` has the promised rows that are still there, by their cause.
void add_proof(const HistoryStore& store, const StoredSystem& system, const std::vector<AreaStates>& areas,
               const ChangeQuestion& question, Report& report);

}  // namespace basiscope
