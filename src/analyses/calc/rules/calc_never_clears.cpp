#include "calc/checks.hpp"
#include "rules/calc.hpp"

namespace basiscope {

const Rule rules::calc_never_clears{.id = "calc.never_clears",
                                    .title = say("The backlog never clears"),
                                    .area = "growth",
                                    .manual = "New errors arrive at least as fast as people clear them."};

const CalcCheck checks::never_clears{
    "manual_days >= 2 ^ 1000", [](const CalcFigures& at) {
      return Finding{rules::calc_never_clears,
                     Severity::critical,
                     "people",
                     say("The backlog never clears: {capacity} errors can be handled a day, and "
                         "{new_per_day} new ones arrive.",
                         at["capacity"], at["new_per_day"]),
                     at.evidence({"capacity", "new_per_day"}),
                     say("Fix the causes of new errors, or put more people or hours on them.")};
    }};

}  // namespace basiscope
