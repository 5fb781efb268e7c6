#include "plan/count_step.hpp"

#include <fmt/format.h>

#include "facts/cut_offs.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// Whether the area's steps keep within such a limit of the export. The rows beyond it then need no count.
bool steps_keep_within(Coverage::Limit limit, const TableFamily& family) {
  using enum Coverage::Limit;
  if (limit == client) return family.area != Area::jobs && family.area != Area::messages;
  if (limit == cause) return !family.has_one_retention();
  if (family.area == Area::jobs) return limit == own_jobs || limit == status;
  if (family.area == Area::idocs) return limit == status || limit == day;
  return family.area == Area::spool && limit == user;
}

}  // namespace

std::string count_step(TableId table, const Stock& stock, const Facts& facts) {
  const Snapshot& data = facts.data;
  Coverage within = data.coverage(table);
  // SAP's standard jobs do not show that no other name or day was left out.
  if (within.is_whole() && within.proof != Coverage::Proof::standard_jobs && !within.has_unconfirmed_rows)
    return {};
  std::erase_if(within.limits, [&](const auto& limit) {
    return !steps_keep_within(limit.first, family_of(stock.area)) ||
           (limit.first == Coverage::Limit::user && within.hides_users);
  });
  std::vector<std::string> conditions;
  if (within.is_selection()) conditions.push_back(within.reason());
  std::int64_t rows = stock.rows;
  std::string tables(spec_of(table).name);
  if (const HeaderTable* header = header_of(table)) {
    for (const Condition& only : header->only)
      conditions.push_back(fmt::format("only {} {}", only.field, join(only.values, " or ")));
    if (!header->twin.empty()) tables += fmt::format(" and {}", header->twin);
    rows = 0;
    for (const HeaderRow& row : data.rows_of(stock.area)) rows += row.table == table ? row.weight : 0;
  }
  return fmt::format(
      "Count the rows of {} {}{}. Leave out those created after the export of {}. There should be {}, less "
      "any "
      "that were removed since. If the count differs, stop: the next steps would remove rows that the plan "
      "has "
      "not seen. Then export the whole table, and plan again. If you know that the export is whole, say so "
      "with --whole {}.",
      tables, table == TableId::messages ? "in the database of the Java stack" : "in SE16",
      conditions.empty() ? "" : " (" + join(conditions, "; ") + ')',
      format_time(data.local(std::min(facts.as_of.of(table), computer_time()))), format_count(rows),
      spec_of(table).name);
}

}  // namespace basiscope
