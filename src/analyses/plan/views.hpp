#pragma once

#include "plan/words.hpp"
#include "report/report.hpp"

namespace basiscope {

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

/// What the plan and its forecast assume, and the warnings on that. `explains_inaction` adds why a class with
/// old rows has no action.
void add_plan_notes(const Facts& facts, bool explains_inaction, Report& report);

}  // namespace basiscope
