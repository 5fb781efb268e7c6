#pragma once

#include <array>

#include "util/say.hpp"

namespace basiscope {

inline constexpr std::array day_names{say("Monday"), say("Tuesday"),  say("Wednesday"), say("Thursday"),
                                      say("Friday"), say("Saturday"), say("Sunday")};

inline Phrase day_name_of(LocalTime time) {
  return day_names[static_cast<std::size_t>(time.weekday())];
}

/// "Saturday 2026-03-28 03:00".
inline Message with_day_name(LocalTime time) {
  return say("{weekday} {time}", day_name_of(time), time);
}

}  // namespace basiscope
