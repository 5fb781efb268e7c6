#pragma once

#include "config/section.hpp"

/// The user's own headings and words.
namespace basiscope {

ConfigSection columns_config();
ConfigSection layout_config();
ConfigSection statuses_config();
ConfigSection words_config();

}  // namespace basiscope
