#include "util/os_code_page.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <cstring>

#include "util/windows/wide.hpp"

namespace basiscope::os {
namespace {

/// 0 for a name that is not known.
unsigned number_of_code_page(std::string_view name) {
  using Named = std::pair<std::string_view, unsigned>;
  constexpr std::array<Named, 12> whole_names{{{"UTF-8", CP_UTF8},
                                               {"UTF8", CP_UTF8},
                                               {"LATIN1", 28'591},
                                               {"LATIN2", 28'592},
                                               {"SHIFT_JIS", 932},
                                               {"SJIS", 932},
                                               {"GBK", 936},
                                               {"GB2312", 936},
                                               {"GB18030", 54'936},
                                               {"EUC-KR", 949},
                                               {"BIG5", 950},
                                               {"KOI8-R", 20'866}}};
  constexpr std::array<Named, 4> prefixes{
      {{"WINDOWS-", 0}, {"CP", 0}, {"ISO-8859-", 28'590}, {"ISO8859-", 28'590}}};
  for (const auto& [known, number] : whole_names) {
    if (name == known) return number;
  }
  for (const auto& [prefix, base] : prefixes) {
    unsigned number = 0;
    if (name.starts_with(prefix) &&
        std::from_chars(name.data() + prefix.size(), name.data() + name.size(), number).ptr ==
            name.data() + name.size())
      return base + number;
  }
  return 0;
}

/// Windows' wide characters are UTF-16LE.
std::wstring wide_of_utf16(std::string_view bytes, bool big_endian) {
  std::wstring wide(bytes.size() / 2, L'\0');
  std::memcpy(wide.data(), bytes.data(), wide.size() * 2);
  if (big_endian) {
    for (wchar_t& unit : wide) unit = static_cast<wchar_t>(_byteswap_ushort(unit));
  }
  if (bytes.size() % 2 != 0) wide += L'\uFFFD';
  return wide;
}

}  // namespace

CodePage open_code_page(const std::string& name) {
  if (name == "UTF-16LE" || name == "UTF-16BE") {
    return [big_endian = name == "UTF-16BE"](std::string_view input, std::string& output) {
      output += to_utf8(wide_of_utf16(input, big_endian));
    };
  }
  const unsigned number = number_of_code_page(name);
  if (number == 0 || IsValidCodePage(number) == 0) return {};
  return [number](std::string_view input, std::string& output) {
    std::wstring wide = to_wide(input, number);
    // Windows gives a control character for a byte that one of its own code pages lacks.
    if (number >= 1250 && number <= 1258)
      std::replace_if(
          wide.begin(), wide.end(), [](wchar_t c) { return c >= 0x80 && c <= 0x9F; }, L'\uFFFD');
    output += to_utf8(wide);
  };
}

}  // namespace basiscope::os
