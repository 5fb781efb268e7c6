#pragma once

#include "analysis/breakdown.hpp"
#include "analysis/table_sizes.hpp"

namespace basiscope {

inline constexpr Phrase messages_section = say("PI/PO messages");

/// Adds the figures and findings of the messages that pass the filter. Without a filter, it also adds to
/// `explained` what their tables should take.
void analyse_messages(const Context& context, const VolumeFilter& filter,
                      std::vector<ExplainedSize>& explained, Report& report);

/// For the morning check: only outages and backlogs. A finding that is news has a `to_do`.
void check_message_traffic(const Context& context, Report& report);

/// Warns of messages without a size, and of statuses that are not known.
void warn_of_unread_messages(const Snapshot& data, Report& report);

}  // namespace basiscope
