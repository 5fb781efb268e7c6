#pragma once

// Winsock's header must come before windows.h.
// clang-format off
#include <winsock2.h>
#include <windows.h>
// clang-format on

#include <string>
#include <string_view>

/// Windows' own functions take UTF-16.
namespace basiscope::os {

inline std::wstring to_wide(std::string_view text, unsigned code_page = CP_UTF8) {
  std::wstring wide(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  wide.resize(
      static_cast<std::size_t>(MultiByteToWideChar(code_page, 0, text.data(), size, wide.data(), size)));
  return wide;
}

inline std::string to_utf8(std::wstring_view wide) {
  std::string text(3 * wide.size(), '\0');
  text.resize(static_cast<std::size_t>(WideCharToMultiByte(CP_UTF8, 0, wide.data(),
                                                           static_cast<int>(wide.size()), text.data(),
                                                           static_cast<int>(text.size()), nullptr, nullptr)));
  return text;
}

/// Calls `get(buffer, size)`, which returns the length that it wrote, or 0. No path or variable is longer.
template <class Get>
std::string text_from(Get get) {
  constexpr DWORD longest = 32'768;
  std::wstring wide(longest, L'\0');
  const DWORD length = get(wide.data(), longest);
  return length < longest ? to_utf8({wide.data(), length}) : std::string();
}

}  // namespace basiscope::os
