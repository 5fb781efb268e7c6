#pragma once

#include "analysis/context.hpp"
#include "commands/command.hpp"

namespace basiscope {

Outcome run_jobs(const Request& request);
Outcome run_runs(const Request& request);
Outcome run_timeline(const Request& request);

}  // namespace basiscope
