#include "calc/checks.hpp"
#include "calc/quantity.hpp"
#include "rules/calc.hpp"

namespace basiscope {

const Rule rules::calc_no_solution{
    .id = "calc.no_solution",
    .title = say("The target cannot be met"),
    .area = "growth",
    .manual = "No allowed value meets the target of `--solve`. The warning gives the nearest result."};

Finding no_solution(const Solution& solution, const Scenario& scenario, std::size_t setting,
                    const Target& target) {
  const Value nearest = quantity(solution.reached, scenario.calculator().unit(target.output));
  return {rules::calc_no_solution,
          Severity::warning,
          scenario.key_of(setting),
          describe(solution, scenario, setting, target),
          {{"nearest", say("Nearest result"), nearest}},
          say("Ease the target, or solve for another input. The tornado chart shows which ones matter.")};
}

}  // namespace basiscope
