#include "checks/plan.hpp"
#include "rules/plan.hpp"

namespace basiscope {
namespace {

void check_budget(const Facts& facts, std::vector<Finding>& findings) {
  if (!facts.settings.budget || facts.get<Plan>().fits_budget) return;
  const Bytes unexplained = facts.get<unexplained_size>();
  Bytes all = unexplained;
  Bytes blocked;
  Bytes held;
  for (const Decision& each : facts.get<Plan>().decisions) {
    all += each.its->total().without(each.removed()).bytes();
    const Holding dated = each.its->older_than(-1);
    blocked += {dated.blocked.bytes().count + each.its->ageless.bytes().count};
    held += (each.least_days == for_ever ? dated.removable : dated.spared).bytes();
  }
  const Bytes rest{all.count - blocked.count - held.count - unexplained.count};
  findings.push_back({rules::plan_no_fit,
                      Severity::critical,
                      Value(*facts.settings.budget).display(),
                      say("Even the shortest allowed retentions leave {all}: {blocked} is blocked by its "
                          "status, {held} is under a hold, {rest} lies within a minimum or a retention that "
                          "you fixed, and {unexplained} is not explained by the exported rows.",
                          all, blocked, held, rest, unexplained),
                      {{"least_bytes", say("Least possible"), all},
                       {"blocked_bytes", say("Blocked by status"), blocked},
                       {"held_bytes", say("Under a hold"), held},
                       {"minimum_bytes", say("Within minimums"), rest},
                       {"unexplained_bytes", say("Not explained by the rows"), unexplained}},
                      say("Resolve what is blocked, review the holds and minimums with audit, or raise the "
                          "budget. To go below a family's least retention, choose that retention yourself. "
                          "The plan shown goes as far as is allowed.")});
}

}  // namespace

const Rule rules::plan_no_fit{
    .id = "plan.no_fit",
    .title = say("Nothing fits the budget"),
    .area = "growth",
    .manual =
        "You gave a [budget](plan.md#a-budget), and even the shortest allowed retentions leave more data "
        "than that. This is critical. The finding says how much is blocked by its status, is under a hold, "
        "lies within a minimum, or is not explained by the exported rows."};
const PlanCheck checks::plan_no_fit{.run = check_budget};

}  // namespace basiscope
