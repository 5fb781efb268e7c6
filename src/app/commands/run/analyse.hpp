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

}  // namespace basiscope
