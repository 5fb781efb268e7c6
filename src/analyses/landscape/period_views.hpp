#pragma once

#include "landscape/service_level.hpp"

/// The tables and charts of the landscape.
namespace basiscope {

inline constexpr Phrase landscape_section = say("Landscape");

using SystemPeriods = std::span<const SystemPeriod>;

Table end_states_table(SystemPeriods systems);
Table service_table(SystemPeriods systems, const ServiceTargets& targets);
Table kept_deadlines_table(SystemPeriods systems);
Table incidents_table(SystemPeriods systems);
Table ended_runs_table(SystemPeriods systems);
Table failing_jobs_table(SystemPeriods systems);
Table freed_table(SystemPeriods systems);
Table prospects_table(SystemPeriods systems);

/// Of failures, runtime and size, each if it has figures.
std::vector<Chart> period_charts(SystemPeriods systems, std::int64_t first_day, std::int64_t last_day);

}  // namespace basiscope
