#pragma once

#include "app/command.hpp"

namespace basiscope {

/// The monitoring plug-in.
Outcome run_check(const Request& request);

/// Any failure of it is the state UNKNOWN, which also replaces the last Prometheus file. Returns what to
/// print.
std::string publish_failed_check(const std::vector<std::string>& words, const std::string& why);

}  // namespace basiscope
