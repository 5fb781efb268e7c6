#pragma once

#include "analysis/context.hpp"

namespace basiscope {

/// Adds what the retentions would remove, the actions and the forecast, as a part of a larger report.
void add_plan(const Context& context, Report& report);

/// The same for one who asked for the plan: with the steps as findings, and all charts. Throws `Failure`
/// where the inputs cannot answer.
void add_whole_plan(const Context& context, Report& report);

/// Only what concerns HANA's memory, for a report on the database. It adds nothing for another database.
void add_memory(const Facts& facts, Report& report);

/// Throws `Failure` if the inputs, or the as-of time, allow no plan for the retentions that were chosen.
void require_answerable(const Facts& facts);

}  // namespace basiscope
