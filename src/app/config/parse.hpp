#pragma once

#include "read/table.hpp"
#include "util/units.hpp"
#include "util/zone.hpp"

/// Values that users type, on the command line or in the config.
namespace basiscope {

Result<char> parse_separator(std::string_view text);
Result<DateOrder> parse_date_order(std::string_view text);
Result<DecimalMark> parse_decimal_mark(std::string_view text);
Result<std::int64_t> parse_whole_number(std::string_view text, std::int64_t least, std::int64_t most);

/// In capitals.
Result<std::string> parse_system_name(std::string_view text);

/// "90", "90d" or "10y", in whole days.
Result<std::int64_t> parse_retention(std::string_view text);
/// "500GB". It needs its unit.
Result<Bytes> parse_size(std::string_view text);
Result<std::uint64_t> parse_seed(std::string_view text);

/// The first and last day of a month, counted from 1970.
using MonthDays = std::pair<std::int64_t, std::int64_t>;
MonthDays month_around(std::int64_t day);
/// "2026-11".
Result<MonthDays> parse_month(std::string_view text);

/// A time by the SAP system's clock, or a length of time before the as-of time.
struct TimeArgument {
  UtcTime moment;
  /// For a date without a time: from its first second to its last, which a clock change moves.
  Seconds rest_of_day = 0;
  Seconds ago = 0;

  UtcTime first(UtcTime now) const { return moment ? moment : now - ago; }
  UtcTime last(UtcTime now) const { return first(now) + rest_of_day; }
};

Result<TimeArgument> parse_moment(std::string_view text, const Zone& zone, DateOrder order);
Result<TimeArgument> parse_moment_or_age(std::string_view text, const Zone& zone, DateOrder order);

/// For a history, whose ages may be months or years. It refuses "6m", which could be minutes or months.
Result<TimeArgument> parse_moment_or_long_age(std::string_view text, const Zone& zone);

}  // namespace basiscope
