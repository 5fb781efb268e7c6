#include "util/text.hpp"

#include <utf8proc.h>

#include "util/utf8.hpp"

namespace basiscope {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";

std::u32string folded_characters(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) {
    const auto character = static_cast<std::int32_t>(take_character(text).value_or(replacement_character));
    characters += static_cast<char32_t>(utf8proc_toupper(character));
  }
  return characters;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view padding = "        ";
  while (text.ends_with(padding)) text.remove_suffix(padding.size());
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_blank(text.back()) ? 1 : no_break_space.size());
  }
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_blank(text.front()) ? 1 : no_break_space.size());
  }
  return text;
}

std::string with_plain_spaces(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(no_break_space)) != std::string_view::npos;) {
    result.append(text.substr(0, at)) += ' ';
    text.remove_prefix(at + no_break_space.size());
  }
  return result.append(text);
}

std::string upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = to_upper(c);
  return result;
}

std::string folded(std::string_view text) {
  std::string result;
  for (const char32_t character : folded_characters(text)) append_character(result, character);
  return result;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = to_lower(c);
  return result;
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return to_lower(x) == to_lower(y); });
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::size_t end = text.find('\n');
  std::string_view line = text.substr(0, end);
  text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

std::string_view parameter(std::string_view text, std::string_view name) {
  for (std::size_t at = text.find('='); at != std::string_view::npos; at = text.find('=', at + 1)) {
    if (at < name.size() || !equals_ignoring_case(text.substr(at - name.size(), name.size()), name)) continue;
    const std::string_view value = trim(text.substr(at + 1));
    if (value.starts_with('"') || value.starts_with('\''))
      return value.substr(1, value.find(value.front(), 1) - 1);
    return value.substr(0, value.find_first_of(" \t\r\n;>\"'"));
  }
  return {};
}

bool matches_pattern(std::string_view pattern, std::string_view text) {
  const std::u32string want = folded_characters(pattern);
  const std::u32string have = folded_characters(text);
  std::size_t w = 0;
  std::size_t h = 0;
  std::size_t after_star = 0;
  std::size_t retry = 0;
  while (h < have.size()) {
    if (w < want.size() && want[w] == '*') {
      after_star = ++w;
      retry = h;
    } else if (w < want.size() && (want[w] == have[h] || want[w] == '+' || want[w] == '?')) {
      ++w;
      ++h;
    } else if (after_star > 0) {
      w = after_star;
      h = ++retry;
    } else {
      return false;
    }
  }
  return want.find_first_not_of('*', w) == std::u32string::npos;
}

}  // namespace basiscope
