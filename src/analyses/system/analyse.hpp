#pragma once

#include "analysis/context.hpp"

/// Number ranges, archiving runs, and the variants of the clean-up programs.
namespace basiscope {

bool has_system_data(const Snapshot& data);

/// The findings and the table on how full the intervals are.
void analyse_number_ranges(const Context& context, Report& report);
/// Only the findings that cannot wait, for the morning check.
void check_urgent_number_ranges(const Context& context, Report& report);
/// Which objects to buffer, and which not.
void advise_range_buffering(const Context& context, Report& report);

void analyse_archives(const Context& context, Report& report);

/// The values of the variants, beside the retention that the data shows. With `only`, of that area's
/// programs.
void add_variants(const Context& context, Report& report, std::optional<Area> only = {});

}  // namespace basiscope
