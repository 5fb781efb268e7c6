#pragma once

#include "analysis/breakdown.hpp"

#include "util/message.hpp"

namespace basiscope {

inline constexpr Phrase idocs_section = say("IDocs");

struct IdocSettings {
  double error_days = 3;
  double stuck_hours = 24;
  double retry_rows = 50;
};

void analyse_idocs(const Context& context, const IdocSettings& settings, const VolumeFilter& filter,
                   Report& report);

}  // namespace basiscope
