#pragma once

#include "commands/command.hpp"

namespace basiscope {

Outcome run_landscape(const Request& request);

}  // namespace basiscope
