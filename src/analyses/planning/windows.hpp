#pragma once

#include "analysis/context.hpp"
#include "planning/window_rules.hpp"

namespace basiscope {

struct WindowQuestion {
  Seconds length = 0;
  /// For so many days after the notice, a window may begin.
  std::int64_t days = 7;
  WindowRules rules;
  /// The start of a window to check, if any.
  UtcTime proposed;
};

/// The best times for a downtime, and what the proposed one would do. Throws `Failure` if that begins before
/// the as-of time, or too long after it.
void analyse_windows(const Context& context, const WindowQuestion& question, Report& report);

}  // namespace basiscope
