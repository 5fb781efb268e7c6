#pragma once

#include "jobs/selection.hpp"

namespace basiscope {

/// Adds the steps, log messages, spool requests and application logs of the selected runs of one job.
void add_job_detail(const Context& context, const Selection& selection, Report& report);

}  // namespace basiscope
