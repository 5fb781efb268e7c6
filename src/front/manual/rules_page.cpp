#include "manual/rules_page.hpp"

#include <fmt/core.h>

#include "rulebook/rulebook.hpp"
#include "rules/calc.hpp"
#include "sap/table_family.hpp"

namespace basiscope {
namespace {

std::string rule_entry(const Rule& rule) {
  std::string text = fmt::format("\n### {}\n\nRule `{}`. Owner: {}.\n\n{}\n", rule.title.text(), rule.id,
                                 rule.owner.text(), rule.manual);
  if (rule.thresholds.size() > 0)
    text += "\n| Threshold | Default | Allowed | Meaning |\n|---|---|---|---|\n";
  // Numbers are not grouped, so that they can be copied into the config.
  for (const Threshold* each : rule.thresholds)
    text += fmt::format("| `{}` | {} | {} to {} | {} |\n", each->key, each->usual, each->least, each->most,
                        each->help.text());
  return text;
}

std::string area_heading(std::string_view area) {
  for (const TableFamily& family : built_in_families()) {
    if (family.id == area) return family.label.text();
  }
  if (area == "number_ranges") return "Number ranges";
  return area == "buffering" ? "Table buffering" : "The database, the plan and the inputs";
}

}  // namespace

std::string rules_page() {
  std::string page =
      "# Rules\n\n"
      "Each finding comes from one of these rules. [Findings](findings.md) explains the rating, and what the "
      "rules\n"
      "have in common. You can change a threshold under `[thresholds]` in the [config](config.md), and "
      "accept a finding\n"
      "by its rule's id. The owner is who should act, unless the finding names someone else. The build "
      "writes this page\n"
      "from the rules' source files.\n";
  std::vector<std::string_view> areas;
  for (const Rule* rule : all_rules()) {
    if (std::count(areas.begin(), areas.end(), rule->area) == 0) areas.push_back(rule->area);
  }
  for (const std::string_view area : areas) {
    page += fmt::format("\n## {}\n", area_heading(area));
    for (const Rule* rule : all_rules()) {
      if (rule->area == area) page += rule_entry(*rule);
    }
  }
  page += "\n## Calculators\n";
  for (const Rule* rule : rules::of_calc) page += rule_entry(*rule);
  return page;
}

}  // namespace basiscope
