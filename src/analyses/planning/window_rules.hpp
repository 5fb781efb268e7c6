#pragma once

#include <vector>

#include "util/diagnostic.hpp"
#include "util/time.hpp"

/// When a maintenance window may lie. All times are those of the SAP system's clock.
namespace basiscope {

/// Times that come again each week.
struct AllowedTimes {
  struct Span {
    /// Since Monday, 00:00.
    Seconds from = 0;
    Seconds length = 0;
  };

  /// As the user wrote it.
  std::string text;
  std::vector<Span> spans;
};

/// "Sat", "Sat-Sun", "22:00-05:00", "Mon-Fri 20:00-05:00" or "Sat 18:00-Sun 12:00", or several with commas
/// between them. Hours that pass midnight begin on the days that are named.
Result<AllowedTimes> parse_allowed_times(std::string_view text);

/// Whole days on which the system must not be stopped.
struct Freeze {
  /// Days since 1970, or days of the month. Both belong to it.
  std::int64_t first = 0;
  std::int64_t last = 0;
  bool is_monthly = false;
  std::string reason;

  bool covers(std::int64_t day) const;
  /// "2026-12-20 to 2027-01-06 (Year-end close)".
  Message message() const;
};

/// Two dates, or two days of the month. A day that a month lacks stands for its last.
Result<Freeze> parse_freeze(std::string_view first, std::string_view last);
/// The same as "FIRST..LAST", or one day alone.
Result<Freeze> parse_freeze_range(std::string_view text);

Result<Seconds> parse_notice(std::string_view text);

struct WindowRules {
  /// Without any, every time is allowed.
  std::vector<AllowedTimes> allowed;
  std::vector<Freeze> freezes;
  /// From the as-of time to the earliest start.
  Seconds notice = 0;

  /// Whether all of that time is allowed. Allowed times that touch each other count as one.
  bool allows(LocalTime from, LocalTime to) const;
  /// The first that has a day of that time. Null if there is none.
  const Freeze* freeze_during(LocalTime from, LocalTime to) const;
  Message allowed_in_words() const;
};

}  // namespace basiscope
