#include "util/time.hpp"

#include <fmt/core.h>

#include <fmt/compile.h>
#include <chrono>

namespace basiscope {

std::int64_t day_number(CalendarDate date) {
  const std::chrono::sys_days days = std::chrono::year(date.year) / date.month / date.day;
  return days.time_since_epoch().count();
}

CalendarDate calendar_date(std::int64_t day) {
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day))};
  return {static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
          static_cast<int>(static_cast<unsigned>(date.day()))};
}

std::string format_day(std::int64_t day) {
  const CalendarDate date = calendar_date(day);
  return fmt::format(FMT_COMPILE("{:04}-{:02}-{:02}"), date.year, date.month, date.day);
}

std::string format_clock(Seconds time_of_day) {
  return fmt::format(FMT_COMPILE("{:02}:{:02}:{:02}"), time_of_day / one_hour,
                     time_of_day % one_hour / one_minute, time_of_day % one_minute);
}

std::string format_hour_minute(Seconds time_of_day) {
  return fmt::format("{:02}:{:02}", time_of_day / one_hour, time_of_day % one_hour / one_minute);
}

std::string format_iso(LocalTime time) {
  return format_day(time.day()) + 'T' + format_clock(time.time_of_day());
}

std::string format_time(LocalTime time) {
  return format_day(time.day()) + ' ' + format_hour_minute(time.time_of_day());
}

}  // namespace basiscope
