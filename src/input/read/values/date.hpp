#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "util/time.hpp"

namespace basiscope {

/// How to read 01/02/2026 and 01-02-2026. Dates with dots always have the day first.
enum class DateOrder { unknown, day_first, month_first };

/// Empty, initial (00000000) and invalid are different things.
enum class Reading : std::uint8_t { empty, initial, valid, ambiguous, invalid };

struct DateValue {
  Reading reading = Reading::invalid;
  /// Since 1970.
  std::int32_t day = 0;
  /// Seconds since midnight, where the text has a time as well.
  std::optional<std::int32_t> time;
  /// Seconds ahead of UTC, where the text says so.
  std::optional<std::int32_t> offset;
};

struct TimeValue {
  Reading reading = Reading::invalid;
  /// Up to 86,400, for 24:00:00.
  std::int32_t seconds = 0;
};

/// Reads a date in any of SAP's formats but the Islamic ones, YYYYMMDD, a database's or a spreadsheet's, with
/// or without a time of day, and timestamps of 14 or 16 digits.
DateValue read_date(std::string_view text, DateOrder order);

/// As `read_date`, for a field that is known to hold dates: it also takes what a spreadsheet makes of
/// them, such as serial numbers and "20260302.0". There, 1970-01-01 and its like are initial.
DateValue read_date_field(std::string_view text, DateOrder order);

/// Reads HH:MM or HH:MM:SS, with AM or PM if given.
TimeValue read_time(std::string_view text);

/// As `read_time`, for a field that is known to hold times: it also takes HHMMSS, with or without its
/// leading zeros, and a spreadsheet's fraction of a day.
TimeValue read_time_field(std::string_view text);

/// The date and time of a spreadsheet's serial number, rounded to seconds.
DateValue from_serial(double serial);

}  // namespace basiscope
