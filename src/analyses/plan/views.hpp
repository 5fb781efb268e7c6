#pragma once

#include "plan/words.hpp"
#include "report/report.hpp"

namespace basiscope {

inline const TableColumn memory_gain_column{"memory_bytes", say("Frees in memory"), Unit::bytes};
inline const TableColumn disk_gain_column{"disk_bytes", say("Frees on disk"), Unit::bytes};
inline constexpr Phrase memory_section = say("Memory");

/// The table of what each retention would remove, and the totals, which have that `rank`.
void add_decisions(const Facts& facts, Metric::Rank rank, Report& report);
void add_area_metrics(const Stock& stock, const Facts& facts, Report& report);
void add_removal_curve(const Stock& stock, Report& report);
void add_age_histogram(const Decision& decision, Report& report);

/// The recipes, the largest gain first, and what to enter for them. Unless the report `has_steps` as
/// findings, the latter is left out for example retentions.
void add_actions(const Facts& facts, bool has_steps, Report& report);

/// Sizes over 24 months as things are and under the plan, the days on which limits are reached, and the
/// back-test.
void add_forecast(const Facts& facts, Report& report);

/// How full HANA's memory is before and after the plan, with the chart of that. The figures have that `rank`.
void add_memory_figures(const Facts& facts, Metric::Rank rank, Report& report);

/// What those figures lack and assume. `add_memory_figures` adds that too.
void add_memory_notes(const Facts& facts, Report& report);

/// All ways to free HANA's memory, side by side.
void add_levers(const Facts& facts, Report& report);

/// What the plan and its forecast assume, and the warnings on that. `explains_inaction` adds why a class with
/// old rows has no action.
void add_plan_notes(const Facts& facts, bool explains_inaction, Report& report);

}  // namespace basiscope
