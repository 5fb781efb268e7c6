#include "checks/plan.hpp"
#include "options/named.hpp"
#include "rules/plan.hpp"

namespace basiscope {
namespace {

Message how_to_keep(const RetentionClass& rule) {
  if (rule.least_days() > rule.minimum_days)
    return say(
        "This clean-up deletes and does not archive. Send what must be kept to an archive or document "
        "system, and then take {archive_days} out of the config.",
        named::archive_days);
  if (!family_of(rule.area).archives)
    return say("The actions leave it out. Leave it out of every other variant too.");
  return say(
      "The actions leave it out. If an archive satisfies its rule, write {archive_days} in place of "
      "{minimum_days} in the config.",
      named::archive_days, named::minimum_days);
}

void check_minimums(const Facts& facts, std::vector<Finding>& findings) {
  for (const Decision& each : facts.get<Plan>().decisions) {
    const RetentionClass& rule = each.its->rule;
    if (each.example || rule.hold || !each.wanted_days || *each.wanted_days >= rule.least_days()) continue;
    findings.push_back(
        {rules::plan_below_minimum,
         Severity::warning,
         {},
         say("{wanted:# day|# days} is below its minimum, so the plan keeps it for {days:# day|# days}.",
             *each.wanted_days, rule.least_days()),
         {{"reason", say("Reason"), rule.reason},
          {"protected_rows", say("Rows that this protects"), each.protected_rows()}},
         how_to_keep(rule)});
    findings.back().word_subject(label_of(each));
  }
}

}  // namespace

/// You asked for a retention that is shorter than the minimum of a class. The plan keeps the class for its
/// minimum, and warns you. An example retention does not raise this finding, and neither does a class under
/// a hold.
const Rule rules::plan_below_minimum{
    .id = "plan.below_minimum",
    .title = say("Retention is below the minimum"),
    .area = "growth",
    .manual = "You asked for less than the minimum of a class. The plan keeps the minimum."};
const PlanCheck checks::plan_below_minimum{.run = check_minimums};

}  // namespace basiscope
