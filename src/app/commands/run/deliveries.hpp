#pragma once

#include "analysis/context.hpp"
#include "commands/command.hpp"
#include "history/store.hpp"

/// Whether a system of a history still sends its data.
namespace basiscope {

/// Jobs never rest, so they show best when it last did. Without jobs, it is the time of any area.
UtcTime time_of_stored_data(const HistoryStore& store, const StoredSystem& system);

/// Adds a finding if the latest additions lack the jobs, IDocs or messages that used to come with each. It
/// does nothing unless a history is the only input.
void check_deliveries(const Request& request, const Context& context, Report& report);

}  // namespace basiscope
