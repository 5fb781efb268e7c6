#pragma once

#include "commands/run/scope.hpp"
#include "config/settings.hpp"

/// A history among the inputs of a command. `read_exports` is defined here.
namespace basiscope {

/// The settings for the system that the request's files are of, with its zone. Its name is that of --system,
/// of a history, of an extract, or in the names of the servers. If the files are read to learn it, `request`
/// keeps what was read. If it has no config, it gets that of the history's latest addition.
Settings settings_for_inputs(Request& request, Scope::Statements statements = Scope::Statements::listed);

/// Unless the user has named a config, adds the retention classes of the one that was last stored with the
/// system's exports, so that no plan forgets a hold. Returns a sentence that says so, or nothing.
Message adopt_history_classes(const Request& request, Settings& settings);

}  // namespace basiscope
