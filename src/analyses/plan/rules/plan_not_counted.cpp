#include "checks/plan.hpp"
#include "options/named.hpp"
#include "rules/plan.hpp"

namespace basiscope {
namespace {

void check_counts(const Facts& facts, std::vector<Finding>& findings) {
  for (const Decision& each : facts.get<Plan>().decisions) {
    if (!each.is_uncounted()) continue;
    const std::int64_t longest = each.stock->uncounted_days.first - 1;
    Finding& finding = findings.emplace_back(Finding{
        .rule = rules::plan_not_counted,
        .severity = each.example ? Severity::info : Severity::warning,
        .summary = say("The extractor has counted the older rows in ranges of days. It is not known how many "
                       "of them a retention of {days:# day|# days} removes, so the plan has no step for it.",
                       each.allowed_days().value_or(0)),
        .evidence = {{"longest_days", say("Longest retention that can be counted (days)"),
                      when(longest > 0, longest)}},
        .action = say("Count the table by day with the statement of {command}, and plan again.",
                      named::print_sql_command)});
    finding.word_subject(label_of(each));
    if (!each.stock->lacks_older_rows) continue;
    finding.summary =
        say("The extract has only the latest runs. It is not known how many older ones a retention removes, "
            "so the plan has no step for it.");
    finding.evidence.clear();
    finding.action = say("Run the extractor once without Daily run and without a first day.");
  }
}

}  // namespace

/// Where single days take too long, the extractor counts old rows in ranges of days. A step that cuts within
/// a range would remove an unknown part of it. A step that takes a date ends at the start of a range instead.
/// For one that takes a number of days, and within the oldest range, the plan removes nothing and says so
/// here.
const Rule rules::plan_not_counted{
    .id = "plan.not_counted",
    .title = say("The rows for this retention were not counted"),
    .area = "growth",
    .manual =
        "The extract has the old rows only in [ranges of days](extractor.md#the-load-on-the-system), and the "
        "retention ends within one. Or it has only the latest job runs. The plan removes nothing there."};
const PlanCheck checks::plan_not_counted{.run = check_counts};

}  // namespace basiscope
