#pragma once

#include "messages/check.hpp"

namespace basiscope {

/// Staged and logged versions and audit lines, and what fewer would save.
void add_versions(const Context& context, const SelectedMessages& messages, bool filtered,
                  std::vector<ExplainedSize>& explained, Report& report);

void add_traffic(const Context& context, const VolumeFilter& filter, Report& report);

}  // namespace basiscope
