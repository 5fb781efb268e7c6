#pragma once

#include "session/call.hpp"

namespace basiscope {

/// What forms are made from: the commands with their options, the calculators with their inputs and outputs,
/// the tables with their fields, and the sections of the config. It also has the rules with their links.
Json api_catalog();

/// A command as the catalog has it.
Json catalog_entry(const Command& command);

/// "buffer/advise".
std::string route_of(const Command& command);
/// Throws `UsageError` if no command has that route.
const Command& command_at(const std::string& route);

}  // namespace basiscope
