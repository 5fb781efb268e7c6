#pragma once

#include "jobs/selection.hpp"
#include "report/paging.hpp"

namespace basiscope {

/// The table `runs` with one page of the selected runs, and the metric `runs.rows` with the number of all.
/// Only that page's rows are ever made. The search is in job names, schedulers and servers.
void list_runs(const Context& context, const JobFilter& filter, const PageQuery& query, Report& report);

}  // namespace basiscope
