#pragma once

#include <string>

namespace basiscope {

/// docs/languages.md.
std::string languages_page();

}  // namespace basiscope
