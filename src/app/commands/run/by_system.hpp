#pragma once

#include "commands/command.hpp"

namespace basiscope {

/// A request with --system for each system that the files have and --system or --group choose: those of a
/// history, and those that extracts name. They are in the order of the config, and then of their names. Other
/// exports are of one system. Throws `Failure` if such exports lie among the files of several.
std::vector<Request> requests_by_system(const Request& request);

/// The systems of --group that the config has, and that are not among `requests`.
std::vector<std::string> missing_from_group(const Request& request, const std::vector<Request>& requests);

}  // namespace basiscope
