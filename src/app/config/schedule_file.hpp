#pragma once

#include "config/section.hpp"

namespace basiscope {

ConfigSection job_config();
ConfigSection work_processes_config();
/// It must be read after [work_processes], to see that an instance is in both.
ConfigSection server_config();
ConfigSection calendar_config();

}  // namespace basiscope
