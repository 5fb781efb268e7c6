#include "util/number.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

#include "util/text.hpp"

namespace basiscope {
namespace {

/// Removes the sign, wherever it is written, and returns whether it was negative.
bool take_sign(std::string_view& text) {
  constexpr std::string_view typographic_minus = "\xE2\x88\x92";
  const bool minus_first = text.starts_with('-');
  if (minus_first || text.starts_with('+')) {
    text.remove_prefix(1);
    return minus_first;
  }
  if (text.starts_with(typographic_minus)) {
    text.remove_prefix(typographic_minus.size());
  } else if (text.ends_with('-')) {
    text.remove_suffix(1);
  } else if (text.starts_with('(') && text.ends_with(')')) {
    text = text.substr(1, text.size() - 2);
  } else {
    return false;
  }
  return true;
}

/// Removes "E+15" from the end. Without its sign, "12E3" is more likely a code than a number.
std::optional<int> take_exponent(std::string_view& text) {
  constexpr int largest = 308;
  const std::size_t at = text.find_first_of("eE");
  if (at == std::string_view::npos) return 0;
  std::string_view digits = text.substr(at + 1);
  text = text.substr(0, at);
  const bool negative = digits.starts_with('-');
  if (negative || digits.starts_with('+')) {
    digits.remove_prefix(1);
  } else if (all_digits(text)) {
    return std::nullopt;
  }
  int exponent = 0;
  if (!all_digits(digits) || digits.size() > 3) return std::nullopt;
  std::from_chars(digits.data(), digits.data() + digits.size(), exponent);
  if (exponent > largest) return std::nullopt;
  return negative ? -exponent : exponent;
}

/// The digits of a whole part that is either not grouped or grouped in threes by one separator.
std::optional<std::string> ungroup(std::string_view text, std::string_view other_mark) {
  if (text.empty() || all_digits(text)) return std::string(text);
  const std::size_t first = text.find_first_not_of("0123456789");
  if (first == 0 || first > 3 || text.front() == '0') return std::nullopt;
  const std::array<std::string_view, 6> separators{other_mark,     " ",           "'", "\xC2\xA0",
                                                   "\xE2\x80\xAF", "\xE2\x80\x99"};
  std::string digits(text.substr(0, first));
  text.remove_prefix(first);
  for (const std::string_view separator : separators) {
    if (!text.starts_with(separator)) continue;
    for (; !text.empty(); text.remove_prefix(separator.size() + 3)) {
      if (!text.starts_with(separator)) return std::nullopt;
      const std::string_view group = text.substr(separator.size(), 3);
      if (group.size() != 3 || !all_digits(group)) return std::nullopt;
      digits += group;
    }
    return digits;
  }
  return std::nullopt;
}

/// `digits` with the decimal point after `point` of them, and no needless zeros.
std::string spell(bool negative, std::string digits, std::ptrdiff_t point) {
  if (point < 1) {
    digits.insert(0, static_cast<std::size_t>(1 - point), '0');
    point = 1;
  }
  auto whole = static_cast<std::size_t>(point);
  digits.resize(std::max(whole, digits.find_last_not_of('0') + 1), '0');
  const std::size_t zeros = std::min(digits.find_first_not_of('0'), whole - 1);
  digits.erase(0, zeros);
  whole -= zeros;
  if (whole < digits.size()) digits.insert(whole, ".");
  return negative && digits != "0" ? '-' + digits : digits;
}

/// Whether it is spelled as `spell` would.
bool is_plain(std::string_view text, DecimalMark mark) {
  const std::size_t point = mark == DecimalMark::point ? text.find('.') : std::string_view::npos;
  const std::string_view whole = text.substr(0, point);
  return all_digits(whole) && (whole.size() == 1 || whole.front() != '0') &&
         (point == std::string_view::npos || (all_digits(text.substr(point + 1)) && text.back() != '0'));
}

std::optional<std::string> read_with_mark(std::string_view text, DecimalMark mark) {
  if (is_plain(text, mark)) return std::string(text);
  const bool negative = take_sign(text);
  if (text.empty() || is_letter(text.front())) return std::nullopt;
  const std::size_t with_exponent = text.size();
  const std::optional<int> exponent = take_exponent(text);
  const std::size_t at = text.find(mark == DecimalMark::point ? '.' : ',');
  const std::string_view fraction = at == std::string_view::npos ? "" : text.substr(at + 1);
  const std::string_view before = text.substr(0, at);
  if (!exponent || (!fraction.empty() && !all_digits(fraction))) return std::nullopt;
  // Digits are never grouped before an exponent, nor before the bare mark that ends Db2's "1000.".
  const bool ends_in_mark = at != std::string_view::npos && fraction.empty();
  if (ends_in_mark && before.empty()) return std::nullopt;
  if ((ends_in_mark || text.size() < with_exponent) && !before.empty() && !all_digits(before))
    return std::nullopt;
  const std::optional<std::string> whole = ungroup(before, mark == DecimalMark::point ? "," : ".");
  if (!whole) return std::nullopt;
  return spell(negative, *whole + std::string(fraction), std::ssize(*whole) + *exponent);
}

std::optional<std::int64_t> as_integer(std::string_view number) {
  std::int64_t value = 0;
  const char* const end = number.data() + number.size();
  const auto result = std::from_chars(number.data(), end, value);
  return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<std::string> read_number(std::string_view text, DecimalMark mark) {
  if (mark != DecimalMark::unknown) return read_with_mark(text, mark);
  std::optional<std::string> by_point = read_with_mark(text, DecimalMark::point);
  std::optional<std::string> by_comma = read_with_mark(text, DecimalMark::comma);
  if (by_point && by_comma && by_point != by_comma) return std::nullopt;
  return by_point ? by_point : by_comma;
}

std::optional<double> plain_double(std::string_view number) {
  double value = 0;
  const char* const end = number.data() + number.size();
  const auto read = fast_float::from_chars(number.data(), end, value);
  const bool underflows = value == 0 && number.find_first_of("123456789") < number.find_first_of("eE");
  if (read.ec != std::errc() || read.ptr != end || !std::isfinite(value) || underflows) return std::nullopt;
  return value;
}

std::optional<double> read_decimal(std::string_view text, DecimalMark mark) {
  const std::optional<std::string> number = read_number(text, mark);
  return number ? plain_double(*number) : std::nullopt;
}

std::optional<std::int64_t> read_integer(std::string_view text, DecimalMark mark) {
  constexpr std::size_t surely_fits = 18;
  if (text.size() <= surely_fits && all_digits(text))
    return std::accumulate(text.begin(), text.end(), std::int64_t{0},
                           [](std::int64_t sum, char digit) { return sum * 10 + (digit - '0'); });
  if (const auto plain = as_integer(text)) return plain;
  std::optional<std::string> number = read_number(text, mark);
  if (!number && mark == DecimalMark::unknown) {
    number = read_number(text, contains(text, ".") ? DecimalMark::comma : DecimalMark::point);
  }
  return number ? as_integer(*number) : std::nullopt;
}

bool has_exponent(std::string_view number) {
  return contains(number, "E+") || contains(number, "e+");
}

}  // namespace basiscope
