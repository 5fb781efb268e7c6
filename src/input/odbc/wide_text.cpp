#include "odbc/wide_text.hpp"

#include <locale>

namespace basiscope {

std::string utf8_of(std::u16string_view wide) {
  static const auto& converter =
      std::use_facet<std::codecvt<char16_t, char8_t, std::mbstate_t>>(std::locale::classic());
  std::u8string text(3 * wide.size(), u8'\0');
  char8_t* to = text.data();
  const char16_t* const end = wide.data() + wide.size();
  for (const char16_t* from = wide.data(); from != end;) {
    std::mbstate_t state{};
    converter.out(state, from, end, from, to, text.data() + text.size(), to);
    if (from == end) break;
    to += std::u8string_view(u8"\uFFFD").copy(to, 3);
    ++from;
  }
  return {text.data(), to};
}

}  // namespace basiscope
