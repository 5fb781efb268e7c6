#pragma once

#include "config/section.hpp"

/// The sections of the config that belong to no one analysis.
namespace basiscope {

ConfigSection input_config();
ConfigSection thresholds_config();
ConfigSection accept_config();
ConfigSection check_config();
ConfigSection check_limits_config();

}  // namespace basiscope
