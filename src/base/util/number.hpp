#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace basiscope {

enum class DecimalMark { unknown, point, comma };

/// The exact value of a number, spelled as JSON spells it and without an exponent: "-1234.5".
/// Takes grouped digits, a leading or trailing sign, brackets and exponents. With an unknown mark, it
/// gives a value only where both marks agree or just one of them fits.
std::optional<std::string> read_number(std::string_view text, DecimalMark mark);

/// As `read_number`, to the nearest double.
std::optional<double> read_decimal(std::string_view text, DecimalMark mark);

/// A number that is known to be whole, so that "1.200" is 1200 unless the mark is known to be a point.
std::optional<std::int64_t> read_integer(std::string_view text, DecimalMark mark);

/// Whether a spreadsheet has shown the number with an exponent, which may have cost it digits.
bool has_exponent(std::string_view number);

/// Of a number as programs write it. Nothing for other text, or if it is out of range.
std::optional<double> plain_double(std::string_view number);

/// Of a result of `read_number`. 0 if it is out of range.
inline double value_of_number(std::string_view number) {
  return plain_double(number).value_or(0);
}

}  // namespace basiscope
