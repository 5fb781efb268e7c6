#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "util/time.hpp"

namespace basiscope {

/// "06:00" as seconds since midnight.
std::optional<Seconds> parse_hour_minute(std::string_view text);

/// Whether two subjects such as "02:00-03:30" or "2026-03-05 02:03-03:10" tell of one shortage. They do if
/// they begin at about the same time of day, and do not name different days.
bool is_same_window(std::string_view a, std::string_view b);

/// Starts that lie this near count as the same time of day.
inline constexpr Seconds same_time_of_day = 45 * one_minute;

/// The shorter way round the clock.
inline Seconds clock_distance(Seconds a, Seconds b) {
  return std::min(std::abs(a - b), one_day - std::abs(a - b));
}

}  // namespace basiscope
