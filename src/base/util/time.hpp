#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <limits>
#include <string>

namespace basiscope {

using Seconds = std::int64_t;
inline constexpr Seconds one_minute = 60;
inline constexpr Seconds one_hour = 60 * one_minute;
inline constexpr Seconds one_day = 24 * one_hour;
inline constexpr Seconds one_week = 7 * one_day;

/// A second between 1970 and 2106, or unknown, in four bytes. An unknown moment is false and sorts first.
/// Times outside the range are clamped to it.
template <class Clock>
class Moment {
 public:
  constexpr Moment() = default;
  constexpr explicit Moment(Seconds since_1970)
      : seconds_(static_cast<std::uint32_t>(std::clamp<Seconds>(since_1970, 1, last))) {}
  static constexpr Moment max() { return Moment(last); }

  constexpr explicit operator bool() const { return seconds_ != 0; }
  constexpr Seconds seconds() const { return seconds_; }
  /// Whole days since 1970.
  constexpr std::int64_t day() const { return seconds_ / one_day; }
  constexpr Seconds time_of_day() const { return seconds_ % one_day; }
  /// 0 is Monday.
  constexpr int weekday() const { return static_cast<int>((day() + 3) % 7); }

  friend constexpr bool operator==(Moment, Moment) = default;
  friend constexpr std::strong_ordering operator<=>(Moment, Moment) = default;
  friend constexpr Seconds operator-(Moment a, Moment b) { return a.seconds() - b.seconds(); }
  friend constexpr Moment operator+(Moment a, Seconds b) { return Moment(a.seconds() + b); }
  friend constexpr Moment operator-(Moment a, Seconds b) { return Moment(a.seconds() - b); }

 private:
  static constexpr Seconds last = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t seconds_ = 0;
};

/// What the SAP system's clock showed.
using LocalTime = Moment<struct WallClock>;
/// Elapsed time, free of clock changes. `Zone` converts between the two.
using UtcTime = Moment<struct UtcClock>;

struct CalendarDate {
  int year = 0;
  int month = 0;
  int day = 0;
};

constexpr bool exists(CalendarDate date) {
  const bool leap = date.year % 4 == 0 && (date.year % 100 != 0 || date.year % 400 == 0);
  const int february = leap ? 29 : 28;
  const int length = date.month == 2 ? february : 30 + (date.month + date.month / 8) % 2;
  return date.year >= 1 && date.month >= 1 && date.month <= 12 && date.day >= 1 && date.day <= length;
}

/// Days since 1970-01-01, and back.
std::int64_t day_number(CalendarDate date);
CalendarDate calendar_date(std::int64_t day);

/// "2026-02-18".
std::string format_day(std::int64_t day);
/// "08:00:00".
std::string format_clock(Seconds time_of_day);
/// "08:00".
std::string format_hour_minute(Seconds time_of_day);
/// "2026-02-18T08:00:00".
std::string format_iso(LocalTime time);
/// "2026-02-18 08:00", for ids.
std::string format_time(LocalTime time);

}  // namespace basiscope
