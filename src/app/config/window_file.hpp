#pragma once

#include "config/section.hpp"

namespace basiscope {

ConfigSection window_config();
ConfigSection freeze_config();

}  // namespace basiscope
