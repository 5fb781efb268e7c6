#pragma once

#include "commands/run/scope.hpp"

namespace basiscope {

Outcome run_replay(const Request& request);
Outcome run_optimize(const Request& request);
Outcome run_calendar(const Request& request);

/// Runs `work` on the job runs of one system, if they show what runs when.
Outcome on_the_schedule(
    const Request& request, Phrase title,
    const std::function<void(const Context&, const Settings&, const JobFilter&, Report&)>& work);

/// Throws `Failure`, with `name` as its place, for an export that does not show what runs when.
void refuse_unknown_load(const Coverage& jobs, const std::string& name);

/// How far --days looks ahead.
std::int64_t days_of(const Arguments& arguments);

/// Unknown if the option is not given.
UtcTime moment_in(const Arguments& arguments, const Option& option, const ImportOptions& import);

}  // namespace basiscope
