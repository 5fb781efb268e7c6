#include "util/plain_word.hpp"

#include <utf8proc.h>

#include <array>
#include <span>

#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {

std::string plain_word(std::string_view text) {
  constexpr auto simplest = static_cast<utf8proc_option_t>(UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE |
                                                           UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
  std::string plain;
  std::array<utf8proc_int32_t, 32> parts{};
  while (!text.empty()) {
    const auto character = static_cast<utf8proc_int32_t>(take_character(text).value_or(' '));
    const utf8proc_ssize_t count =
        utf8proc_decompose_char(character, parts.data(), parts.size(), simplest, nullptr);
    for (const utf8proc_int32_t part : std::span(parts).first(std::max<utf8proc_ssize_t>(count, 0))) {
      const utf8proc_category_t kind = utf8proc_category(part);
      const bool spells_an_umlaut = part == 'e' && !plain.empty() && contains("aou", {&plain.back(), 1});
      if (!spells_an_umlaut &&
          ((kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_LO) || kind == UTF8PROC_CATEGORY_ND))
        append_character(plain, static_cast<char32_t>(part));
    }
  }
  return plain;
}

}  // namespace basiscope
