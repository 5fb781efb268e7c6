#pragma once

#include <array>

#include "util/eight_bytes.hpp"
#include "util/text.hpp"
#include "util/time.hpp"

/// A short cut for the spellings that nearly all cells have. It agrees with date.hpp, which reads the rest.
namespace basiscope {

inline constexpr int not_usual = -1;

namespace usual_detail {

inline constexpr int first_year = 1971;
inline constexpr int years = 130;

/// Days since 1970 of the first of each month, and of the one after the last.
inline constexpr auto month_starts = [] {
  std::array<int, years * 12 + 1> starts{365};
  for (std::size_t month = 0; month + 1 < starts.size(); ++month) {
    CalendarDate last{first_year + static_cast<int>(month / 12), static_cast<int>(month % 12) + 1, 31};
    while (!exists(last)) --last.day;
    starts[month + 1] = starts[month] + last.day;
  }
  return starts;
}();

/// The four numbers of two digits in a word of digits.
inline std::array<int, 4> pairs_of(std::uint64_t digits) {
  digits &= 0x0F0F'0F0F'0F0F'0F0FU;
  digits = digits * 10 + (digits >> 8U);
  const auto pair = [digits](unsigned nth) { return static_cast<int>(digits >> (16 * nth) & 0xFFU); };
  return {pair(0), pair(1), pair(2), pair(3)};
}

inline std::uint64_t two_at(std::string_view text, std::size_t at, unsigned place) {
  return std::uint64_t{word_at<std::uint16_t>(&text[at])} << (16 * place);
}

}  // namespace usual_detail

/// Days since 1970 of YYYYMMDD, DD.MM.YYYY or YYYY-MM-DD, from 1971 to 2100.
inline int usual_day(std::string_view text) {
  using namespace usual_detail;
  std::uint64_t digits = 0;
  if (text.size() == 8) {
    digits = word_at(text.data());
  } else if (text.size() == 10 && text[2] == '.' && text[5] == '.') {
    digits = word_at<std::uint32_t>(&text[6]) | two_at(text, 3, 2) | two_at(text, 0, 3);
  } else if (text.size() == 10 && text[4] == '-' && text[7] == '-') {
    digits = word_at<std::uint32_t>(text.data()) | two_at(text, 5, 2) | two_at(text, 8, 3);
  }
  const auto [century, of_century, month, day] = pairs_of(digits);
  const int year = century * 100 + of_century - first_year;
  if (!is_eight_digits(digits) || year < 0 || year >= years || month < 1 || month > 12 || day < 1)
    return not_usual;
  const auto index = static_cast<std::size_t>(year * 12 + month - 1);
  const int number = month_starts[index] + day - 1;
  return number < month_starts[index + 1] ? number : not_usual;
}

/// Seconds since midnight of HHMMSS or HH:MM:SS, before 24:00.
inline int usual_seconds(std::string_view text) {
  using namespace usual_detail;
  std::uint64_t text_of_six = 0;
  if (text.size() == 6) {
    text_of_six = word_at<std::uint32_t>(text.data()) | two_at(text, 4, 2);
  } else if (text.size() == 8 && text[2] == ':' && text[5] == ':') {
    text_of_six = two_at(text, 0, 0) | two_at(text, 3, 1) | two_at(text, 6, 2);
  }
  const std::uint64_t digits = text_of_six ^ 0x3030'3030'3030U;
  // A byte above what its place allows, which is 9 or for tens of minutes and seconds 5, gets its top bit
  // set.
  if (((digits | (digits + 0x767A'767A'7676U)) & 0x8080'8080'8080U) != 0) return not_usual;
  const std::uint64_t pairs = digits * 10 + (digits >> 8U);
  const auto pair = [pairs](unsigned nth) { return static_cast<int>(pairs >> (16 * nth) & 0xFFU); };
  return pair(0) < 24 ? (pair(0) * 60 + pair(1)) * 60 + pair(2) : not_usual;
}

/// Of YYYYMMDDhhmmss with two more digits or a fraction, or of a usual day and time with a space or T
/// between. Else unknown.
inline UtcTime usual_timestamp(std::string_view text) {
  if (text.size() < 14) return {};
  const bool is_compact = text.size() == 14 || (text.size() == 16 && all_digits(text.substr(14))) ||
                          (text.size() > 15 && text[14] == '.' && all_digits(text.substr(15)));
  if (!is_compact && (text.size() != 19 || (text[10] != ' ' && text[10] != 'T'))) return {};
  const int day = usual_day(text.substr(0, is_compact ? 8 : 10));
  const int seconds = usual_seconds(is_compact ? text.substr(8, 6) : text.substr(11));
  return day == not_usual || seconds == not_usual ? UtcTime() : UtcTime(day * one_day + seconds);
}

}  // namespace basiscope
