#pragma once

#include "config/section.hpp"

/// The sections of the config that belong to no one analysis.
namespace basiscope {

ConfigSection input_config();
ConfigSection report_config();
ConfigSection thresholds_config();
ConfigSection accept_config();
ConfigSection check_config();
ConfigSection check_limits_config();

/// The key of [report] and [[system]], and what an entry says by it. Null if it says nothing.
ConfigKey language_key();
const Translation* language_in(const ConfigEntry& entry);

}  // namespace basiscope
