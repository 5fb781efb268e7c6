#pragma once

#include "commands/command.hpp"

namespace basiscope {

/// Of the files of several systems, it finds one window for all that --system or --group choose.
Outcome run_window(const Request& request);

}  // namespace basiscope
