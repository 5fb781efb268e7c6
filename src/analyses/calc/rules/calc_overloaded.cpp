#include "calc/checks.hpp"
#include "rules/calc.hpp"

namespace basiscope {

const Rule rules::calc_overloaded{.id = "calc.overloaded",
                                  .title = say("The queue grows without end"),
                                  .area = "growth",
                                  .manual = "The peak of IDocs keeps all work processes busy."};

const CalcCheck checks::overloaded{
    "load >= workers", [](const CalcFigures& at) {
      return Finding{
          rules::calc_overloaded,
          Severity::critical,
          "workers",
          say("The peak would keep {load} processes busy, and there are {workers}. While it lasts, the queue "
              "grows without end.",
              at["load"], at["workers"]),
          at.evidence({"load", "workers"}),
          say("Provide {workers_needed} work processes, shorten the processing time, or spread the peak.",
              at["workers_needed"])};
    }};

}  // namespace basiscope
