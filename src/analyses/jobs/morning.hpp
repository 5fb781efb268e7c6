#pragma once

#include "jobs/selection.hpp"

namespace basiscope {

/// Of the job report, what an administrator must know this morning.
void analyse_morning(const Context& context, const JobSettings& settings, const JobFilter& filter,
                     Report& report);

/// One row for each cause. The report must be concluded.
void add_morning_list(Report& report);

}  // namespace basiscope
