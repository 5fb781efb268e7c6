#pragma once

#include "jobs/selection.hpp"

namespace basiscope {

/// Applies the rules that belong in the morning check, and adds those of their findings that are news.
void analyse_morning(const Context& context, const JobFilter& filter, Report& report);

/// Adds a row for each cause, and beneath those the accepted findings and the excused runs. The report must
/// be concluded.
void add_morning_list(Report& report);

}  // namespace basiscope
