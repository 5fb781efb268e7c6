#pragma once

#include "commands/command.hpp"
#include "config/settings.hpp"

namespace basiscope {

/// The defaults, overridden by the config file, overridden by the options.
Settings settings_of(const Request& request);

}  // namespace basiscope
