#include "analysis/caution.hpp"

namespace basiscope {

Message caution_for(std::optional<Area> area, const Facts& facts) {
  if (!area) return {};
  const std::vector<std::string> classes = facts.settings.protected_classes(*area);
  if (classes.empty()) return {};
  return say(
      "But first see the retention plan: this clean-up can remove what your config protects ({classes}).",
      listed(classes));
}

}  // namespace basiscope
