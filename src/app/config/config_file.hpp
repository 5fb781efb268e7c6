#pragma once

#include "config/section.hpp"

namespace basiscope {

/// In the order in which they are read and shown.
std::span<const ConfigSection> config_sections();

/// What the file says for `system`. Without a name, that is only what it says for all. Throws `Failure` for
/// anything in the file that is unknown or out of range, whichever system it is for.
Settings read_config(const Source& file, const std::string& system);

/// A config that changes nothing, with every key in a comment.
std::string config_template();

}  // namespace basiscope
