#pragma once

#include "commands/command.hpp"
#include "config/settings.hpp"

/// A history among the inputs of a command. `read_exports` is defined here.
namespace basiscope {

/// A history knows its system's zone, in which times of options are then meant. Throws `UsageError` if
/// another zone is given.
/// Returns the system's name, or nothing without a history.
std::string adopt_history_zone(const std::vector<Source>& files, ImportOptions& import);

/// Without a config, takes the retention classes of the one that was last stored with the system's exports,
/// so that no plan forgets a hold. Returns a sentence that says so, or nothing.
Message adopt_history_classes(const Request& request, const std::string& system, Settings& settings);

}  // namespace basiscope
