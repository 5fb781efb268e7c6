#pragma once

#include "commands/command.hpp"

namespace basiscope {

/// Shows the catalog.
Outcome run_tables(const Request& request);

}  // namespace basiscope
