#pragma once

#include <string>
#include <string_view>

namespace basiscope {

/// ODBC's UTF-16 as UTF-8. Half a character, as where a field's length has cut one, becomes U+FFFD.
std::string utf8_of(std::u16string_view wide);

}  // namespace basiscope
