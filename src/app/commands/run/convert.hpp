#pragma once

#include "commands/command.hpp"

namespace basiscope {

Outcome run_convert(const Request& request);

}  // namespace basiscope
