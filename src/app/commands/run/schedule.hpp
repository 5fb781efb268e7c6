#pragma once

#include "commands/command.hpp"

namespace basiscope {

Outcome run_replay(const Request& request);
Outcome run_optimize(const Request& request);
Outcome run_calendar(const Request& request);
Outcome run_window(const Request& request);

}  // namespace basiscope
