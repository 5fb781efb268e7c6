#include "database/analyse.hpp"

#include <algorithm>

#include "analysis/unjudged_rows.hpp"
#include "database/parts.hpp"
#include "rules/database.hpp"

namespace basiscope {

bool has_database_data(const Snapshot& data) {
  return data.has(TableId::table_sizes) ||
         std::any_of(data.header_rows.begin(), data.header_rows.end(),
                     [](const auto& each) { return !family_of(each.first).has_own_code(); });
}

std::vector<TableId> queue_tables(const Snapshot& data) {
  std::set<TableId> tables;
  for (const InputFile& input : data.inputs) {
    const HeaderTable* const header = header_of(input.table);
    if (header != nullptr &&
        std::any_of(header->checks.begin(), header->checks.end(), [](const RowCheck& check) {
          return check.rule == rules::database_stuck.id || check.per_day;
        }))
      tables.insert(input.table);
  }
  return {tables.begin(), tables.end()};
}

void check_queues(const Context& context, Report& report) {
  std::set<Area> areas;
  for (const TableId table : queue_tables(context.data)) {
    const HeaderTable& header = *header_of(table);
    areas.insert(header.area);
    check_rows(
        {context.facts, context.threads, context.row_limit, context.data, context.facts.as_of.of(table)},
        header, report);
  }
  const std::size_t stuck = report.findings.size();
  for (const Area area : areas) check_unjudged_rows(context.data, area, report);
  for (Finding& finding : std::span(report.findings).subspan(stuck)) finding.to_do.what = finding.rule.title;
}

void analyse_database(const Context& context, const DatabaseQuestion& question, Report& report) {
  const Snapshot& data = context.data;
  if (data.has(TableId::table_sizes)) {
    add_space(context, question, report);
    add_growth(context, question, report);
  } else {
    report.gaps.push_back(gap(say("How much space do these tables take?"), TableId::table_sizes));
  }
  for (const auto& [area, rows] : data.header_rows) {
    if (family_of(area).has_own_code() || question.family.value_or(area) != area) continue;
    check_unjudged_rows(data, area, report);
    for (const HeaderTable& header : family_of(area).headers) {
      if (data.has(header.spec.id))
        add_causes(
            {context.facts, context.threads, context.row_limit, data, context.facts.as_of.of(header.spec.id)},
            header, question, report);
    }
  }
}

}  // namespace basiscope
