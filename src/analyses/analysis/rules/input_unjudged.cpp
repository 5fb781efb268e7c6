#include "analysis/owner.hpp"
#include "analysis/unjudged_rows.hpp"
#include "rules/analysis.hpp"

namespace basiscope {

const Rule rules::input_unjudged{
    .id = "input.unjudged",
    .title = say("Rows could not be judged"),
    .area = "growth",
    .manual = "Rows that may be failures were rejected or had an impossible date, so no rule has seen them."};

void check_unjudged_rows(const Snapshot& data, Area area, Report& report) {
  for (const auto& [table, rows] : data.unjudged_rows) {
    if (area_of(table) != area) continue;
    report.findings.push_back(
        {.rule = rules::input_unjudged,
         .subject = std::string(spec_of(table).name),
         .summary = area == Area::jobs ? say("{rows:# row|# rows} could not be read or dated, and may be "
                                             "cancelled or hung. No check has seen {rows:it|them}.",
                                             rows)
                                       : say("{rows:# row|# rows} could not be read or dated, and may be in "
                                             "error. No check has seen {rows:it|them}.",
                                             rows),
         .evidence = {{"rows", say("Rows"), rows}},
         .action =
             say("The warnings name the lines. Look those rows up in the system, or export the table again."),
         .area = family_of(area).id,
         .owner = owner_of(family_of(area))});
  }
}

}  // namespace basiscope
