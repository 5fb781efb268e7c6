#pragma once

#include "messages/analyse.hpp"

namespace basiscope {

/// Ordered by id.
using SelectedMessages = std::vector<const HeaderRow*>;

struct MessageCase {
  const VolumeFilter& filter;
  const SelectedMessages& selected;
};

using MessageCheck = void(const Context& context, const MessageCase& messages, Report& report);

/// The subject of a finding on that interface.
inline std::string interface_subject(std::string_view interface) {
  return name_or(interface, say("(interface not exported)")).exact();
}

}  // namespace basiscope
