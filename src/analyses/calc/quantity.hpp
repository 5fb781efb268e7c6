#pragma once

#include <string>
#include <string_view>

#include "calc/calculator.hpp"

/// Values as people type and read them.
namespace basiscope {

/// Whether a bare 1.200 of this unit is 1200.
constexpr bool groups_thousands(Unit unit) {
  return unit == Unit::count || unit == Unit::days || unit == Unit::bytes;
}

/// "1MB", "0,5%", "200k", "2 weeks", in `unit`. A bare number is in that unit, and for a share a percentage.
Result<double> parse_quantity(std::string_view text, Unit unit);

/// A warning if a share was typed as 0.05, which is read as 0.05 % and may have been meant as 5 %.
std::optional<Diagnostic> doubt_about_share(std::string_view text, double value, Unit unit);

/// One value, or a range as "10..80", within what `input` allows.
Result<Bounds> parse_input(std::string_view text, const CalcInput& input);

/// What `parse_input` reads back as the same value, whatever the reader's decimal mark.
std::string spell_input(Bounds bounds, const CalcInput& input);

/// Without the noise of floating point in its last digits. Nothing for `never`.
Value quantity(double number, Unit unit);
Value quantity(double number, const CalcInput& input);

/// What stands for a result that does not exist. A wait of "never" would read as no wait.
constexpr Phrase never_word(Unit unit) {
  return unit == Unit::seconds ? say("endless") : say("never");
}

/// That word where `quantity` gives nothing.
Value result_value(double number, Unit unit);

/// "0 % to 100 %", "db or file".
Message describe_bounds(Bounds bounds, const CalcInput& input);

}  // namespace basiscope
