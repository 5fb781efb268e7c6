#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace basiscope {

inline constexpr char32_t replacement_character = 0xFFFD;

/// Removes the first character from `text`, which must not be empty. An invalid byte is removed alone
/// and gives nothing.
std::optional<char32_t> take_character(std::string_view& text);

/// Appends `character`, or the replacement character if Unicode has no such one.
void append_character(std::string& text, char32_t character);

/// Removes the ASCII at the start of `text`, and returns it.
std::string_view take_ascii(std::string_view& text);

bool is_utf8(std::string_view text);

/// Positions that a character takes in one of SAP's lists: two for East Asian scripts, else one.
std::size_t display_width(char32_t character);
/// Positions on a terminal, where a combining accent takes none.
std::size_t display_width(std::string_view text);

/// `text` cut to `width` positions, ending in "..." if it was longer.
std::string shorten(std::string_view text, std::size_t width);

/// `text` with invalid bytes, control characters and direction overrides written as escapes.
std::string printable(std::string_view text);

}  // namespace basiscope
