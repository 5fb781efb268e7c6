#pragma once

#include "config/section.hpp"

namespace basiscope {

/// In the order in which they are read and shown.
std::span<const ConfigSection> config_sections();

/// Throws `Failure` for anything in the file that is unknown or out of range.
Settings read_config(const Source& file);

/// A config that changes nothing, with every key in a comment.
std::string config_template();

}  // namespace basiscope
