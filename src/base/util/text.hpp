#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace basiscope {

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
/// A space or any ASCII control character.
constexpr bool is_blank(char c) {
  return static_cast<unsigned char>(c) <= ' ';
}
constexpr char to_upper(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}
constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
/// False for empty text.
constexpr bool all_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), [](char c) { return is_digit(c); });
}

/// `text` without blanks and no-break spaces at either end.
std::string_view trim(std::string_view text);
/// With a space for each no-break space, which text gets on its way through a mail or a web page.
std::string with_plain_spaces(std::string_view text);

/// Letter case is ASCII's only: SAP's codes and field names use nothing else.
std::string upper(std::string_view text);
std::string lower(std::string_view text);
bool equals_ignoring_case(std::string_view a, std::string_view b);

/// In capitals, for comparing names that people typed: also the letters beyond ASCII.
std::string folded(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// Removes the first line from `text` and returns it without its line end.
std::string_view take_line(std::string_view& text);

/// The value of the first `name=value` or `name="value"` in `text`, with the name in any letter case.
std::string_view parameter(std::string_view text, std::string_view name);

/// SAP's selection pattern, in any letter case: `*` is any text, and `+` or `?` one character.
bool matches_pattern(std::string_view pattern, std::string_view text);

}  // namespace basiscope
