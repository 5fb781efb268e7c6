#pragma once

#include "analysis/breakdown.hpp"
#include "analysis/table_sizes.hpp"

namespace basiscope {

inline constexpr Phrase idocs_section = say("IDocs");

/// Adds the figures and findings of the IDocs that pass the filter. Without a filter, it also adds to
/// `explained` what their tables should take.
void analyse_idocs(const Context& context, const VolumeFilter& filter, std::vector<ExplainedSize>& explained,
                   Report& report);

}  // namespace basiscope
