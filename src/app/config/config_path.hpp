#pragma once

#include <string>

namespace basiscope {

/// The config that counts without --config: basiscope.toml in the working folder, or else the user's own.
/// The user's own need not exist yet.
std::string usual_config_path();

}  // namespace basiscope
