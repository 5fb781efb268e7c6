#pragma once

#include "analysis/breakdown.hpp"

#include "util/message.hpp"

namespace basiscope {

inline constexpr Phrase messages_section = say("PI/PO messages");

struct MessageSettings {
  double backlog_hours = 24;
};

void analyse_messages(const Context& context, const MessageSettings& settings, const VolumeFilter& filter,
                      Report& report);

/// Warns of messages without a size, and of statuses that are not known.
void warn_of_unread_messages(const Snapshot& data, Report& report);

}  // namespace basiscope
