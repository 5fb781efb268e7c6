#include "util/utf8.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace basiscope {
namespace {

using CharacterRange = std::pair<char32_t, char32_t>;

template <std::size_t N>
bool in_any(const std::array<CharacterRange, N>& ranges, char32_t c) {
  return std::any_of(ranges.begin(), ranges.end(),
                     [c](CharacterRange range) { return c >= range.first && c <= range.second; });
}

bool is_scalar_value(char32_t c) {
  return c <= 0x10FFFF && (c < 0xD800 || c > 0xDFFF);
}

}  // namespace

std::optional<char32_t> take_character(std::string_view& text) {
  constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
  const std::string_view bytes = text;
  const auto lead = static_cast<unsigned char>(bytes.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;

  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > bytes.size()) return std::nullopt;
  char32_t character = lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    const auto byte = static_cast<unsigned char>(bytes[i]);
    if ((byte & 0xC0U) != 0x80U) return std::nullopt;
    character = character << 6U | (byte & 0x3FU);
  }
  if (character < smallest[length] || !is_scalar_value(character)) return std::nullopt;
  text.remove_prefix(length - 1);
  return character;
}

void append_character(std::string& text, char32_t character) {
  if (!is_scalar_value(character)) character = replacement_character;
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  unsigned following = 1U + (character >= 0x800 ? 1U : 0U) + (character >= 0x10000 ? 1U : 0U);
  text += static_cast<char>((0xFF80U >> following) | (character >> (6 * following)));
  while (following-- > 0) text += static_cast<char>(0x80U | ((character >> (6 * following)) & 0x3FU));
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (static_cast<unsigned char>(text.front()) < 0x80) {
      text.remove_prefix(1);
    } else if (!take_character(text)) {
      return false;
    }
  }
  return true;
}

std::size_t display_width(char32_t character) {
  constexpr std::array<CharacterRange, 9> wide{{{0x1100, 0x115F},
                                                {0x2E80, 0xA4CF},
                                                {0xAC00, 0xD7A3},
                                                {0xF900, 0xFAFF},
                                                {0xFE30, 0xFE6F},
                                                {0xFF00, 0xFF60},
                                                {0xFFE0, 0xFFE6},
                                                {0x1F300, 0x1FAFF},
                                                {0x20000, 0x3FFFD}}};
  return character >= wide.front().first && in_any(wide, character) ? 2 : 1;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += display_width(take_character(text).value_or(replacement_character));
  return width;
}

std::string shorten(std::string_view text, std::size_t width) {
  constexpr std::string_view mark = "...";
  if (display_width(text) <= width) return std::string(text);
  std::string result;
  for (std::size_t used = mark.size();;) {
    const char32_t character = take_character(text).value_or(replacement_character);
    used += display_width(character);
    if (used > width) return result.append(mark);
    append_character(result, character);
  }
}

std::string printable(std::string_view text) {
  constexpr std::array<CharacterRange, 5> unsafe{
      {{0, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}, {0xFDD0, 0xFDEF}}};
  std::string result;
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text.front());
    const std::optional<char32_t> character = take_character(text);
    if (character && !in_any(unsafe, *character) && (*character & 0xFFFEU) != 0xFFFE) {
      append_character(result, *character);
    } else if (const auto code = static_cast<std::uint32_t>(character.value_or(lead)); code <= 0xFF) {
      result += fmt::format("\\x{:02x}", code);
    } else {
      result += fmt::format("\\u{:04x}", code);
    }
  }
  return result;
}

}  // namespace basiscope
