#pragma once

#include "analysis/context.hpp"
#include "read/bytes/source.hpp"
#include "report/conclude.hpp"

namespace basiscope {

/// The first page of a concluded report on a whole system: the verdict and the gain of each area, and what
/// has changed. A history among `files` gives the earlier findings.
void add_overview(const Context& context, const std::vector<Source>& files,
                  std::span<const Acceptance> accepted, Report& report);

}  // namespace basiscope
