#pragma once

#include "analysis/breakdown.hpp"
#include "analysis/table_sizes.hpp"

namespace basiscope {

inline constexpr Phrase idocs_section = say("IDocs");

/// Adds the figures and findings of the IDocs that pass the filter. Without a filter, it also adds to
/// `explained` what their tables should take. If the user has `asked_for` IDocs, it lists each open one.
void analyse_idocs(const Context& context, const VolumeFilter& filter, std::vector<ExplainedSize>& explained,
                   Report& report, bool asked_for = false);

/// For the morning check: only outages and backlogs. A finding that is news has a `to_do`.
void check_idoc_traffic(const Context& context, const VolumeFilter& filter, Report& report);

}  // namespace basiscope
