#pragma once

#include "commands/command.hpp"

namespace basiscope {

Outcome run_morning(const Request& request);

}  // namespace basiscope
