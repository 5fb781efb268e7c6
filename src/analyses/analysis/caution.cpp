#include "analysis/caution.hpp"

#include "facts/retention_settings.hpp"
#include "util/text.hpp"

namespace basiscope {

std::string caution_for(std::optional<Area> area, const Facts& facts) {
  if (!area) return {};
  const std::vector<std::string> classes = facts.settings.protected_classes(*area);
  if (classes.empty()) return {};
  return " But first see the retention plan: this clean-up can remove what your config protects (" +
         join(classes, ", ") + ").";
}

}  // namespace basiscope
