#pragma once

#include "commands/command.hpp"

namespace basiscope {

/// Serves the web app until the process is asked to stop.
Outcome run_serve(const Request& request);

}  // namespace basiscope
