#pragma once

#include "jobs/selection.hpp"

namespace basiscope {

/// Applies the rules that belong in the morning check, and adds those of their findings that are news.
void analyse_morning(const Context& context, const JobFilter& filter, Report& report);

/// A row for each cause, in the order of the report's findings.
Table morning_list(const Report& report, bool with_systems);

/// Adds that list, and beneath those the accepted findings and the excused runs. The report must
/// be concluded.
void add_morning_list(Report& report);

}  // namespace basiscope
