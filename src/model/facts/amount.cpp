#include "facts/amount.hpp"

#include <algorithm>

#include "util/text.hpp"

namespace basiscope {

bool matches_any(const std::vector<std::string>& patterns, std::string_view text) {
  return patterns.empty() || std::any_of(patterns.begin(), patterns.end(), [&](const std::string& each) {
           return matches_pattern(each, text);
         });
}

}  // namespace basiscope
