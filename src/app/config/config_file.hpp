#pragma once

#include "config/settings.hpp"
#include "read/bytes/source.hpp"

namespace basiscope {

/// Throws `Failure` for anything in the file that is unknown or out of range.
Settings read_config(const Source& file);

/// A config that changes nothing, with every key in a comment.
std::string config_template();

}  // namespace basiscope
