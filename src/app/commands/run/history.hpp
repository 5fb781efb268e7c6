#pragma once

#include "analysis/context.hpp"
#include "changes/stored.hpp"
#include "commands/command.hpp"
#include "config/parse.hpp"

namespace basiscope {

Outcome run_history_list(const Request& request);
Outcome run_history_changes(const Request& request);

/// The one among the request's files, or without files that of --history. Throws `Failure`.
Source history_among(const Request& request);

/// That of the system which has sent data last.
UtcTime time_of_latest_data(const HistoryStore& store);

/// Judges one system of the request's history as `report` does, so that no command can disagree with that,
/// and hands it to `work`. If `now` is known, a system whose data is too old by then has gone silent.
void judge_stored(Request request, const StoredSystem& system, UtcTime now,
                  const std::function<void(const JudgedSystem&, const Context&)>& work);

/// A time or an age that an option of a history's command gives.
std::optional<TimeArgument> history_time(const Request& request, const Option& option, const Zone& zone);

/// The outcome of a command that only reports.
Outcome with_version(Report report);

}  // namespace basiscope
