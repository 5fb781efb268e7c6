#pragma once

#include "config/section.hpp"

namespace basiscope {

/// It must be read before the sections that name a family or its tables.
ConfigSection family_config();
ConfigSection retention_config();
ConfigSection plan_config();
ConfigSection change_request_config();

}  // namespace basiscope
