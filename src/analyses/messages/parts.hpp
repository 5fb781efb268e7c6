#pragma once

#include "messages/analyse.hpp"

namespace basiscope {

/// Ordered by id.
using SelectedMessages = std::vector<const HeaderRow*>;

/// Backlogs per interface, and final messages that should be gone.
void check_messages(const Context& context, const MessageSettings& settings, const SelectedMessages& messages,
                    Report& report);

/// Staged and logged versions and audit lines, and what fewer would save.
void add_versions(const Context& context, const SelectedMessages& messages, bool filtered, Report& report);

void add_traffic(const Context& context, const VolumeFilter& filter, Report& report);

}  // namespace basiscope
