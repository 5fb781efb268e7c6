#pragma once

#include "config/section.hpp"

namespace basiscope {

ConfigSection service_config();

/// For each key, the first of `entries` that has it and is for this group and month.
ServiceEntry service_for(const std::vector<ServiceEntry>& entries, std::string_view group,
                         std::int64_t first_day, std::int64_t last_day);

}  // namespace basiscope
