#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "util/diagnostic.hpp"
#include "util/time.hpp"

namespace basiscope {

struct Bytes {
  std::int64_t count = 0;

  Bytes& operator+=(Bytes other) {
    count += other.count;
    return *this;
  }
  friend std::strong_ordering operator<=>(Bytes, Bytes) = default;
};

struct Days {
  double count = 0;

  static Days of(Seconds seconds) { return {static_cast<double>(seconds) / one_day}; }
  Seconds seconds() const { return static_cast<Seconds>(count * one_day); }
  friend std::partial_ordering operator<=>(Days, Days) = default;
};

/// `part / whole`, and 0 where there is no whole.
inline double ratio(std::int64_t part, std::int64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

/// The parts of a date in the order of the `LanguageScope`, which also gives the marks and units below.
/// Without a year, it is short enough for an axis.
std::string written_date(std::string_view year, std::string_view month, std::string_view day);
/// "1,234,567".
std::string format_count(std::int64_t count);
/// Grouped, with at most `decimals` decimals and no trailing zeros.
std::string format_number(double value, int decimals);
/// With `decimals` decimals, or more where it takes them to show three digits.
std::string format_significant(double value, int decimals);
/// 1024-based, as in SAP: "38.5 MB".
std::string format_bytes(Bytes bytes);
/// The two largest units: "2 h 5 min".
std::string format_duration(Seconds seconds);
/// Reads "90s", "30m", "30min", "12h", "1.5d" or "2w".
Result<Seconds> parse_duration(std::string_view text);

}  // namespace basiscope
