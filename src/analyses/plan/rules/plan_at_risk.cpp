#include "checks/plan.hpp"
#include "plan/family_hooks.hpp"
#include "rules/plan.hpp"

namespace basiscope {
namespace {

void check_present_clean_up(const Facts& facts, std::vector<Finding>& findings) {
  for (const Decision& each : facts.get<Plan>().decisions) {
    const RetentionClass& rule = each.its->rule;
    const std::optional<std::int64_t> cut = each.cut_today();
    if (!cut || rule.least_days() <= *cut) continue;
    findings.push_back(
        {rules::plan_at_risk,
         Severity::warning,
         {},
         rule.hold ? say("It must be kept under a hold, but today its area is cleaned after {cut:# day|# "
                         "days}, and it has no older rows.",
                         *cut)
                   : say("It must be kept for {days:# day|# days}, but today its area is cleaned after "
                         "{cut:# day|# days}, and it has no older rows.",
                         rule.least_days(), *cut),
         {{"reason", say("Reason"), rule.reason}, {"cleaned_after_days", say("Cleaned after (days)"), *cut}},
         standard_clean_up(*each.stock, facts)});
    findings.back().word_subject(label_of(each));
  }
}

}  // namespace

/// A class has a hold or a minimum, but the clean-up that runs today removes the rows of its area earlier.
/// This is a warning. It is not raised if the class has rows that are more than 7 days older than the age at
/// which the clean-up cuts, because the clean-up then leaves the class out.
const Rule rules::plan_at_risk{
    .id = "plan.at_risk",
    .title = say("Clean-up may break a hold or minimum"),
    .area = "growth",
    .manual = "A class has a hold or a minimum, but today's clean-up removes the rows of its area earlier."};
const PlanCheck checks::plan_at_risk{.run = check_present_clean_up};

}  // namespace basiscope
