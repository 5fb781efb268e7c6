#pragma once

#include "facts/job_settings.hpp"
#include "jobs/selection.hpp"

namespace basiscope {

/// Adds the figures and findings of the jobs that pass `filter`, and of housekeeping if there is no filter.
/// Findings judge a selected job by its whole history, and occupancy counts all jobs.
void analyse_jobs(const Context& context, const JobSettings& settings, const JobFilter& filter,
                  Report& report);

}  // namespace basiscope
