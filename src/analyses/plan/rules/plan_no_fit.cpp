#include "checks/plan.hpp"
#include "rules/plan.hpp"

namespace basiscope {
namespace {

void check_budget(const Facts& facts, std::vector<Finding>& findings) {
  const std::optional<Budget>& budget = facts.settings.budget;
  const std::optional<BudgetTarget>& target = facts.get<budget_target>();
  const Plan& plan = facts.get<Plan>();
  if (!budget || !target || plan.fits_budget) return;
  const auto size = [&](const Mass& mass) { return mass.in(target->space).count; };
  Bytes all = target->present;
  Bytes unexplained = all;
  Bytes blocked;
  Bytes held;
  for (const Decision& each : plan.decisions) {
    const Holding dated = each.its->older_than(-1);
    all.count -= size(each.removed());
    unexplained.count -= size(each.its->total());
    blocked.count += size(dated.blocked) + size(each.its->ageless);
    held.count += size(each.least_days == for_ever ? dated.removable : dated.spared);
  }
  const Bytes rest{all.count - blocked.count - held.count - unexplained.count};
  Message summary =
      say("Even the shortest allowed retentions leave {all}: {blocked} is blocked by its "
          "status, {held} is under a hold, {rest} lies within a minimum or a retention that "
          "you fixed, and {unexplained} is not explained by the exported rows.",
          size_in(target->space, all), blocked, held, rest, unexplained);
  if (all <= target->most)
    summary.add(say("That fits today, but with the growth it passes the budget too early."));
  findings.push_back({rules::plan_no_fit,
                      Severity::critical,
                      {},
                      summary,
                      {{"least_bytes", say("Smallest possible size"), all},
                       {"blocked_bytes", say("Blocked by status"), blocked},
                       {"held_bytes", say("Under a hold"), held},
                       {"minimum_bytes", say("Within minimums"), rest},
                       {"unexplained_bytes", say("Not explained by the rows"), unexplained}},
                      say("Resolve what is blocked, review the holds and minimums with audit, or raise the "
                          "budget. To go below a family's least retention, choose that retention yourself. "
                          "The plan shown goes as far as is allowed.")});
  findings.back().word_subject(budget->message());
}

}  // namespace

/// You gave a budget, and even the shortest allowed retentions leave more data than that. This is critical.
/// The finding says how much is blocked by its status, is under a hold, lies within a minimum, or is not
/// explained by the exported rows.
const Rule rules::plan_no_fit{.id = "plan.no_fit",
                              .title = say("Nothing fits the budget"),
                              .area = "growth",
                              .manual =
                                  "Even the shortest allowed retentions do not fit your "
                                  "[budget](plan.md#a-budget). The finding says what must stay."};
const PlanCheck checks::plan_no_fit{.run = check_budget};

}  // namespace basiscope
