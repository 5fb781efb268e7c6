#pragma once

#include "commands/command.hpp"

namespace basiscope {

Outcome run_extractor(const Request& request);

}  // namespace basiscope
