#pragma once

#include "jobs/selection.hpp"
#include "schedule/shortage.hpp"

/// Tables with one row per run.
namespace basiscope {

/// Gives `table` its columns and a row for each of `runs`, and adds it.
void add_run_table(Table table, const std::vector<const JobRun*>& runs, const Context& context,
                   Report& report);

/// Adds "runs": the selected runs, the latest first.
void add_selected_runs(const Context& context, const Selection& selection, Report& report);

/// Adds "failures": the latest cancelled runs.
void add_failures(const Context& context, Report& report);

/// Adds "late_starts": the longest delays, each with its cause.
void add_late_starts(const Context& context, const Selection& selection, const Occupancy& occupancy,
                     const LateStarts& late, Report& report);

}  // namespace basiscope
