#pragma once

#include "commands/command.hpp"

namespace basiscope {

Outcome run_plan(const Request& request);

}  // namespace basiscope
