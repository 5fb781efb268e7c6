#pragma once

#include "analysis/context.hpp"
#include "planning/window_rules.hpp"

namespace basiscope {

/// A system that is to be stopped. Its rules go by its own clock.
struct WindowSystem {
  std::string name;
  Context context;
  WindowRules rules;
};

struct WindowQuestion {
  Seconds length = 0;
  /// For so many days after the notice, a window may begin.
  std::int64_t days = 7;
  /// The start of a window to check, if any.
  UtcTime proposed;
};

/// The best times for one downtime of all systems, and what the proposed one would do. Times are by the clock
/// of the first, and all have its as-of time. Throws `Failure` if the proposed window begins before that
/// time, or too long after it.
void analyse_windows(const std::vector<WindowSystem>& systems, const WindowQuestion& question,
                     Report& report);

}  // namespace basiscope
