#pragma once

#include "analysis/breakdown.hpp"

namespace basiscope {

inline constexpr Phrase spool_section = say("Spool and TemSe");

/// Adds the figures and findings of the spool requests and TemSe objects that pass the filter.
void analyse_spool(const Context& context, const VolumeFilter& filter, Report& report);

}  // namespace basiscope
