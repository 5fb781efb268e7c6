#include "checks/plan.hpp"
#include "plan/family_hooks.hpp"
#include "rules/plan.hpp"

namespace basiscope {
namespace {

Finding action_of(const Recipe& recipe, const Facts& facts, double impact) {
  const std::int64_t days = recipe.decision->days().value_or(0);
  const Gain gain = recipe.gain();
  const Message amount = gain.sizes().empty()
                             ? recipe.counted_rows()
                             : say("{rows}, and frees {sizes}", recipe.counted_rows(), gain.sizes());
  Message summary = recipe.decision->example
                        ? say("Keeping {days:# day|# days}, as an example, removes {amount}.", days, amount)
                        : say("Keeping {days:# day|# days} removes {amount}.", days, amount);
  summary.add(recipe.rest_of_cut_day(facts));
  if (recipe.also_removed_rows > 0)
    summary.add(
        say("That includes {messages:# younger message|# younger messages}, since the Delete job takes all "
            "that have expired.",
            recipe.also_removed_rows));
  return {.rule = rules::plan_action,
          .severity = Severity::info,
          .subject = recipe.label.text(),
          .summary = summary,
          .evidence = {{"rows", say("Rows"), gain.rows()},
                       {"bytes", label_of(recipe.stock().space), gain.bytes()},
                       {"memory_bytes", label_of(Space::memory),
                        when(recipe.stock().space == Space::disk, gain.memory())},
                       {"keep_days", say("Keep (days)"), days},
                       {"also_removed_rows", say("Younger rows among them"),
                        when(recipe.also_removed_rows > 0, recipe.also_removed_rows)}},
          .action = recipe.numbered_steps(),
          .impact = impact,
          .chart = "curve:" + std::string(recipe.stock().family().id),
          .steps = recipe.all_steps(),
          .subject_words = recipe.label};
}

void check_actions(const Facts& facts, std::vector<Finding>& findings) {
  // The findings keep the order of the recipes.
  auto to_come = static_cast<double>(facts.get<all_recipes>().size());
  for (const Recipe& recipe : facts.get<all_recipes>())
    findings.push_back(action_of(recipe, facts, to_come--));
  if (facts.settings.budget) return;
  for (const Decision& each : facts.get<Plan>().decisions) {
    // Where the minimum is longer than that too, plan.at_risk says so.
    const std::optional<std::int64_t> cut = each.cut_today();
    const std::int64_t wanted = each.example ? 0 : each.wanted_days.value_or(0);
    if (!cut || each.its->rule.least_days() > *cut || wanted <= *cut + clean_up_slack_days) continue;
    findings.push_back(
        {rules::plan_action,
         Severity::info,
         {},
         say("Keeping {days:# day|# days} removes nothing, but today its rows go after {cut:# day|# days}.",
             wanted, *cut),
         {{"keep_days", say("Keep (days)"), wanted},
          {"cleaned_after_days", say("Cleaned after (days)"), *cut}},
         standard_clean_up(*each.stock, facts)});
    findings.back().word_subject(label_of(each));
  }
}

}  // namespace

/// `basiscope plan` gives this finding for each class that loses rows. It has the steps of the action. It is
/// also given if you choose a retention that is more than 7 days longer than today's clean-up allows, and
/// then says how to stop that clean-up. It is only information.
const Rule rules::plan_action{
    .id = "plan.action",
    .title = say("Clean up"),
    .area = "growth",
    .manual =
        "This note has the [steps](plan.md#the-steps) for a class that loses rows. If you choose a longer "
        "retention than today's clean-up allows, it says how to stop that clean-up."};
const PlanCheck checks::plan_action{.run = check_actions, .is_in_every_report = false};

}  // namespace basiscope
