#pragma once

#include "commands/command.hpp"

namespace basiscope {

/// What each file is recognised as, and which field each of its columns is, from its head alone. A file that
/// cannot be read is a row, and no failure.
Outcome run_inspect(const Request& request);

}  // namespace basiscope
