#pragma once

#include "analysis/breakdown.hpp"

namespace basiscope {

inline constexpr const char* idocs_section = "IDocs";

struct IdocSettings {
  double error_days = 3;
  double stuck_hours = 24;
  double retry_rows = 50;
  double bulk_factor = 5;
};

void analyse_idocs(const Context& context, const IdocSettings& settings, const VolumeFilter& filter,
                   Report& report);

}  // namespace basiscope
