#pragma once

#include "commands/command.hpp"

/// The commands that change a history without adding exports to it.
namespace basiscope {

Outcome run_history_prune(const Request& request);
Outcome run_history_undo(const Request& request);
Outcome run_history_redo(const Request& request);
Outcome run_history_zone(const Request& request);

}  // namespace basiscope
