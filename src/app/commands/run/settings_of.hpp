#pragma once

#include "commands/command.hpp"
#include "config/settings.hpp"

namespace basiscope {

struct StoredSystem;

/// The defaults, overridden by what the config says for that system, overridden by the options.
Settings settings_of(const Request& request, const std::string& system);

/// For the system of --system, if there is one.
Settings settings_of(const Request& request);

/// With the zone in which the history keeps it. Throws `UsageError` if --tz gives another.
Settings settings_of(const Request& request, const StoredSystem& system);

/// Those of `names` that --system and --group choose; without either, all. Throws `UsageError` if that leaves
/// none.
std::vector<std::string> chosen_systems(const Request& request, const std::vector<std::string>& names);

/// That of --language, or else what the config says for the system. Without a system, it is the language that
/// all systems of --group, or of the config, have in common. Null for English.
const Translation* language_of(const Request& request, const std::string& system);

/// Says in the report which config it was made with.
void name_config(const Request& request, Report& report);

}  // namespace basiscope
