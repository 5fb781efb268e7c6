#pragma once

#include "jobs/check.hpp"

namespace basiscope {

/// Adds the figures and findings of the jobs that pass `filter`, and of housekeeping if there is no filter.
/// Findings judge a selected job by its whole history, and occupancy counts all jobs.
void analyse_jobs(const Context& context, const JobFilter& filter, Report& report);

/// Adds the timeline with its late starts and selected runs, and applies no rule.
void draw_timeline(const Context& context, const JobFilter& filter, Report& report);

/// Adds the findings, and one on the rows that no check has seen.
void add_job_findings(const JobCase& jobs, JobFindings findings, Report& report);

}  // namespace basiscope
