#pragma once

#include "analysis/data_age.hpp"
#include "commands/command.hpp"

namespace basiscope {

/// Adds those of the request's files to its history that were not there the last time, each system's oldest
/// first. No file stops another. Returns those that may hold the latest data of a system and were not added,
/// by its name. `report` gets a table of what became of each, and the warnings.
std::multimap<std::string, UnreadFile> add_new_files(const Request& request, Report& report);

}  // namespace basiscope
