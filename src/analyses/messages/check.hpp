#pragma once

#include "messages/analyse.hpp"

namespace basiscope {

/// Ordered by id.
using SelectedMessages = std::vector<const HeaderRow*>;

using MessageCheck = void(const Context& context, const SelectedMessages& messages, Report& report);

}  // namespace basiscope
