#pragma once

#include "session/call.hpp"

namespace basiscope {

/// What forms are made from: the commands with their options, the calculators with their inputs and outputs,
/// and the tables with their fields.
Json api_catalog();

/// A command as the catalog has it.
Json catalog_entry(const Command& command);

/// "buffer/advise".
std::string route_of(const Command& command);

}  // namespace basiscope
