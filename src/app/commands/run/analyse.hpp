#pragma once

#include "commands/command.hpp"
#include "config/settings.hpp"

/// The commands that read exports and make a report.
namespace basiscope {

/// Reads the exports of any tables, and lets `work` add to a report that has their provenance.
Outcome on_exports(const Request& request,
                   const std::function<void(const Context&, const Settings&, Report&)>& work);

/// What `report` does with the exports.
void analyse_everything(const Context& context, const Settings& settings, Report& report);

Outcome run_report(const Request& request);
Outcome run_jobs(const Request& request);
Outcome run_morning(const Request& request);
Outcome run_runs(const Request& request);
Outcome run_timeline(const Request& request);
Outcome run_spool(const Request& request);
Outcome run_idocs(const Request& request);
Outcome run_messages(const Request& request);
Outcome run_database(const Request& request);
Outcome run_plan(const Request& request);

}  // namespace basiscope
