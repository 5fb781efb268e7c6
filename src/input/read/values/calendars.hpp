#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "util/time.hpp"

/// The calendars beside the Gregorian one that an SAP user can choose as date format.
namespace basiscope {

/// Removes the sign of a Japanese emperor's era from the start of `text`, and returns the year before its
/// first. `takes_letters` allows R, H and S too.
std::optional<int> take_japanese_era(std::string_view& text, bool takes_letters);

/// SAP writes Iranian and Islamic dates alike, as 1404/12/22, so only the year tells them apart. The Iranian
/// years of 1970 to 2041 are Islamic ones that ended before 2001.
constexpr bool is_iranian_year(int year) {
  return year >= 1348 && year <= 1420;
}

/// Days since 1970. Nothing if there is no such day.
std::optional<std::int32_t> day_of_iranian(CalendarDate date);

/// Each system can set the days on which its Islamic months begin, so such a date cannot be converted.
bool is_islamic_date(std::string_view text);

}  // namespace basiscope
