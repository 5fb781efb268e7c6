#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// Our paths are UTF-8. Give `std::filesystem` none as plain text: on Windows it would read that as Latin-1.
namespace basiscope::os {

inline std::filesystem::path path_of(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

inline std::string text_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace basiscope::os
