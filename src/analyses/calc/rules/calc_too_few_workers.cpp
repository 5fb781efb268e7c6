#include "calc/checks.hpp"
#include "rules/calc.hpp"

namespace basiscope {

const Rule rules::calc_too_few_workers{.id = "calc.too_few_workers",
                                       .title = say("Too few work processes"),
                                       .area = "growth",
                                       .manual = "The work processes are busier than you planned."};

const CalcCheck checks::too_few_workers{
    "workers_needed > workers", [](const CalcFigures& at) {
      return Finding{rules::calc_too_few_workers,
                     Severity::warning,
                     "workers",
                     say("At the peak, {workers} work processes are busier than the planned {utilization}.",
                         at["workers"], at["utilization"]),
                     at.evidence({"workers", "utilization"}),
                     say("Provide {workers_needed} work processes, or accept a mean wait of {mean_wait_s}.",
                         at["workers_needed"], at["mean_wait_s"])};
    }};

const CalcCheck checks::too_few_workers_later{
    "horizon_workers > workers", [](const CalcFigures& at) {
      return Finding{
          rules::calc_too_few_workers,
          Severity::warning,
          "workers",
          say("In {years}, the peak will need {horizon_workers} work processes, and there are {workers}.",
              at["years"], at["horizon_workers"], at["workers"]),
          at.evidence({"years", "horizon_workers", "workers"}),
          say("Plan to add work processes as the volume grows.")};
    }};

}  // namespace basiscope
