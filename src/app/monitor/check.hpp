#pragma once

#include "app/command.hpp"

namespace basiscope {

/// The monitoring plug-in. Its own failure is the state UNKNOWN.
Outcome run_check(const Request& request);

/// The line for a failure that came before it could run.
std::string unknown_check_line(const std::string& why);

}  // namespace basiscope
