#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace basiscope::os {

/// Appends whole characters to a text in UTF-8. An invalid byte becomes the replacement character.
using CodePage = std::function<void(std::string_view characters, std::string& utf8)>;

/// For a name in capitals, such as WINDOWS-1250 or UTF-16LE. Empty if the system does not know it. For one
/// thread.
CodePage open_code_page(const std::string& name);

}  // namespace basiscope::os
