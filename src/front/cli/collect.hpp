#pragma once

#include "commands/command.hpp"

namespace basiscope {

/// Saves each statement's result as an export, and adds those to the history as `history add` would.
Outcome run_collect(const Request& request);

}  // namespace basiscope
