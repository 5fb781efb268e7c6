#pragma once

#include "jobs/selection.hpp"

namespace basiscope {

/// Adds the metrics of the selected runs, their chart by day, and what those figures leave out.
void add_job_totals(const Context& context, const Selection& selection, Report& report);

}  // namespace basiscope
