#pragma once

#include <string>

namespace basiscope {

/// docs/rules.md.
std::string rules_page();

}  // namespace basiscope
