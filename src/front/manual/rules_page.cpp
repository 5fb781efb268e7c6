#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "manual/pages.hpp"
#include "rulebook/rulebook.hpp"
#include "rules/calc.hpp"
#include "sap/table_family.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

std::string rule_entry(const Rule& rule) {
  return fmt::format("\n**{}** (`{}`). {}\n", rule.title.text(), rule.id, rule.manual);
}

std::string threshold_lines() {
  std::string lines;
  for (const Rule* rule : all_rules()) {
    for (const Threshold* each : rule->thresholds) {
      // Numbers are not grouped, so that they can be copied into the config.
      const std::string line = fmt::format("- `{}={}`: {}.\n", each->key, each->usual, each->help.text());
      if (!contains(lines, line)) lines += line;
    }
  }
  return lines;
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
  std::string page = R"(# Rules

Each finding comes from one of these rules. You can change their [thresholds](#thresholds), and
[accept a finding](config.md#accepting-a-finding) by the id in brackets. Most warnings about a job become critical if
the config marks that job as critical. The build writes this page from the rules' source files, which have the exact conditions.
)";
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
  return page +
         "\n## Thresholds\n\nThese are the defaults. Set your own under `[thresholds]` in the config.\n\n" +
         threshold_lines();
}

}  // namespace basiscope
