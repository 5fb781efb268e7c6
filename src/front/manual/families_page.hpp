#pragma once

#include <string>

namespace basiscope {

/// docs/families.md.
std::string families_page();

}  // namespace basiscope
