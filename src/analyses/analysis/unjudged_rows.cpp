#include "analysis/unjudged_rows.hpp"

#include <fmt/format.h>

#include "rules/analysis.hpp"

namespace basiscope {

void check_unjudged_rows(const Snapshot& data, Area area, Report& report) {
  for (const auto& [table, rows] : data.unjudged_rows) {
    if (area_of(table) != area) continue;
    report.findings.push_back(
        {.rule = rules::input_unjudged,
         .subject = std::string(spec_of(table).name),
         .summary = fmt::format("{} could not be read or dated, and may be {}. No check has seen {}.",
                                counted(rows, "row"), area == Area::jobs ? "cancelled or hung" : "in error",
                                rows == 1 ? "it" : "them"),
         .evidence = {{"rows", say("Rows"), rows}},
         .action =
             say("The warnings name the lines. Look those rows up in the system, or export the table again."),
         .area = family_of(area).id});
  }
}

void note_selection(const Snapshot& data, TableId table, Report& report) {
  const Coverage& coverage = data.coverage(table);
  const std::string name(spec_of(table).name);
  report.may_miss_failures = report.may_miss_failures || coverage.may_hide_failures();
  if (coverage.until)
    report.gaps.push_back(
        {fmt::format("What has happened in {} since {}? The later exports are selections.", name,
                     format_time(data.local(coverage.until))),
         name,
         fmt::format("Add a whole export of {0}. If the latest is one, add it again with --whole {0}.",
                     name)});
  if (!coverage.is_selection()) return;
  report.gaps.push_back(
      {fmt::format("What is in the rest of {}? The export is a selection: {}.", name, coverage.reason()),
       name,
       fmt::format(
           "Export {0} without any condition or limit. If this is all of it, say so with --whole {0}.",
           name)});
}

void note_lack_of_failures(const Snapshot& data, TableId table, Report& report) {
  const Coverage& coverage = data.coverage(table);
  if (coverage.proof >= Coverage::Proof::row_count || !coverage.has_all_outcomes()) return;
  const std::string name(spec_of(table).name);
  report.gaps.push_back(
      {fmt::format("Has nothing failed, or does the export of {} leave failures out?", name), name,
       fmt::format("Export it in all statuses. If you did, say so with --whole {}.", name)});
}

}  // namespace basiscope
