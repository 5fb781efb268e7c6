#pragma once

#include "landscape/service_level.hpp"

namespace basiscope {

struct LandscapeQuestion {
  /// By the systems' clocks, from 1970.
  std::int64_t first_day = 0;
  std::int64_t last_day = 0;
  /// A service report rates the whole period. Otherwise the rating is that of the systems at its end.
  bool is_service_report = false;
  /// Empty for all systems.
  std::string group;
  ServiceTargets targets;
};

Report landscape_report(std::vector<SystemPeriod> systems, const LandscapeQuestion& question);

}  // namespace basiscope
