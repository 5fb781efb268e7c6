#pragma once

#include "commands/command.hpp"

namespace basiscope {

/// Of one system, or of all that the inputs hold. A system is stale beside the one that has the latest data.
Outcome run_morning(const Request& request);

/// Adds what is new among the files to the history, and gives the morning of all its systems. A system is
/// stale by the clock, so that it shows when all have gone silent.
Outcome run_nightly(const Request& request);

}  // namespace basiscope
