#pragma once

#include <string>
#include <utility>
#include <vector>

namespace basiscope {

/// Packs pairs of a path and its content. Throws `Failure` if it cannot be done.
std::string zip(const std::vector<std::pair<std::string, std::string>>& files);

}  // namespace basiscope
