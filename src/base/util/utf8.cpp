#include "util/utf8.hpp"

#include "util/eight_bytes.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace basiscope {
namespace {

/// A terminal would act on these, or XML forbids them.
bool is_unsafe(char32_t character) {
  constexpr std::array<std::pair<char32_t, char32_t>, 5> ranges{
      {{0, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}, {0xFDD0, 0xFDEF}}};
  return (character & 0xFFFEU) == 0xFFFE || std::any_of(ranges.begin(), ranges.end(), [&](const auto& range) {
           return character >= range.first && character <= range.second;
         });
}

std::size_t terminal_width(char32_t character) {
  return character < 0x80
             ? 1
             : static_cast<std::size_t>(utf8proc_charwidth(static_cast<std::int32_t>(character)));
}

}  // namespace

std::optional<char32_t> take_character(std::string_view& text) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::int32_t character = bytes[0];
  const auto length = character < 0x80 ? 1 : utf8proc_iterate(bytes, std::ssize(text), &character);
  text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
  return length > 0 ? std::optional(static_cast<char32_t>(character)) : std::nullopt;
}

void append_character(std::string& text, char32_t character) {
  if (!utf8proc_codepoint_valid(static_cast<std::int32_t>(character))) character = replacement_character;
  std::array<std::uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<std::int32_t>(character), bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(length));
}

std::string_view take_ascii(std::string_view& text) {
  std::size_t size = 0;
  while (size + 16 <= text.size() &&
         ((word_at(&text[size]) | word_at(&text[size + 8])) & 0x8080'8080'8080'8080U) == 0)
    size += 16;
  while (size < text.size() && static_cast<unsigned char>(text[size]) < 0x80) ++size;
  const std::string_view ascii = text.substr(0, size);
  text.remove_prefix(size);
  return ascii;
}

bool is_utf8(std::string_view text) {
  for (take_ascii(text); !text.empty(); take_ascii(text)) {
    if (!take_character(text)) return false;
  }
  return true;
}

std::size_t display_width(char32_t character) {
  return std::max<std::size_t>(1, terminal_width(character));
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += terminal_width(take_character(text).value_or(replacement_character));
  return width;
}

std::string shorten(std::string_view text, std::size_t width) {
  constexpr std::string_view mark = "...";
  std::string start;
  std::size_t used = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t character = take_character(rest).value_or(replacement_character);
    used += display_width(character);
    if (used > width) return start.append(mark);
    if (used + mark.size() <= width) append_character(start, character);
  }
  return std::string(text);
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text.front());
    const std::optional<char32_t> character = take_character(text);
    if (character && !is_unsafe(*character)) {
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
