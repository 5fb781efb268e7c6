#include "analysis/table_sizes.hpp"
#include "facts/database_sizes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "rules/analysis.hpp"

namespace basiscope {

void check_table_size(const ExplainedSize& explained, const Snapshot& data, Report& report) {
  constexpr std::int64_t far_larger = 3;
  constexpr std::int64_t notable_bytes = std::int64_t{10} << 20U;
  const std::optional<ListedSize> real = listed_size(data, explained.table);
  if (!real || explained.rows == 0) return;
  if (report.table("table_sizes") == nullptr) {
    report.tables.push_back({"table_sizes",
                             say("Table sizes"),
                             say("The database's figures beside the exports"),
                             {{"table", say("Table")},
                              {"bytes", say("Size"), Unit::bytes},
                              {"rows", say("Rows"), Unit::count},
                              {"row_bytes", say("Per row"), Unit::bytes},
                              {"exported_rows", say("Rows exported"), Unit::count},
                              {"explained_bytes", say("Size expected from the rows"), Unit::bytes}}});
  }
  const Bytes per_row{std::llround(ratio(real->size.count, std::max(real->rows, explained.rows)))};
  for (Table& table : report.tables) {
    if (table.id == "table_sizes")
      table.rows.push_back({explained.table, real->size, when(real->rows > 0, real->rows), per_row,
                            explained.rows, when(explained.size.count > 0, explained.size)});
  }

  const bool more_rows = real->rows > 2 * explained.rows;
  const Result<const TableSpec*> spec = find_spec(explained.table);
  const bool more_bytes = spec && data.coverage(main_table_of((*spec)->id)).is_whole() &&
                          explained.size.count > 0 && real->size.count > far_larger * explained.size.count;
  if (real->size.count - explained.size.count < notable_bytes || !(more_rows || more_bytes)) return;
  Finding finding{rules::growth_oversized, Severity::warning, std::string(explained.table)};
  finding.summary =
      more_rows
          ? fmt::format(
                "It has {} ({}), but the exports account for only {}. All figures here cover only those.",
                counted(real->rows, "row"), format_bytes(real->size), format_count(explained.rows))
          : fmt::format("It takes {}, but its {} should take only about {}.", format_bytes(real->size),
                        counted(explained.rows, "row"), format_bytes(explained.size));
  finding.evidence = {
      {"bytes", say("Size"), real->size},
      {"rows", say("Rows"), when(real->rows > 0, real->rows)},
      {"exported_rows", say("Rows exported"), explained.rows},
      {"explained_bytes", say("Size explained"), when(explained.size.count > 0, explained.size)}};
  finding.action = more_rows
                       ? "Count the whole table by date and status, for all clients, and add those counts in "
                         "place of this export. The rest may be older than any clean-up reaches."
                       : "The space is probably that of deleted rows. Check it in "
                         "DB02, and have the database team reorganise the table.";
  finding.impact = static_cast<double>(real->size.count);
  report.findings.push_back(std::move(finding));
}

void warn_of_idle_size_lists(const Facts& facts, std::optional<Area> area, Report& report) {
  const Snapshot& data = facts.data;
  const auto is_of_a_family = [](const DatabaseSizes::Entry& each) {
    return each.area && each.size->size.count > 0;
  };
  // Only the sizes of IDocs are assumed for want of it.
  if (!area && !data.has(TableId::idocs) &&
      std::any_of(facts.get<DatabaseSizes>().tables.begin(), facts.get<DatabaseSizes>().tables.end(),
                  is_of_a_family))
    return;
  std::set<std::string_view> wanted{"EDI40"};
  for (const TableFamily& info : built_in_families()) {
    if (std::any_of(data.inputs.begin(), data.inputs.end(),
                    [&](const InputFile& input) { return area_of(input.table) == info.area; }))
      wanted.insert(info.tables.begin(), info.tables.end());
  }
  for (const TableCalls& row : data.buffers.calls) wanted.insert(data.names[row.table]);
  const auto is_of_use = [&](const TableSize& each) {
    return each.size.count > 0 && wanted.contains(data.names[each.table]);
  };
  if (wanted.size() == 1 || std::any_of(data.table_sizes.begin(), data.table_sizes.end(), is_of_use)) return;
  for (const InputFile& input : data.inputs) {
    if (input.table == TableId::table_sizes)
      report.warnings.push_back(
          {.file = input.name,
           .cause = say("this size list gives no size above 0 for any table of the other "
                        "exports, so no size here is measured by it"),
           .remedy = say("Check that it has those tables under their plain names, such as "
                         "EDIDC, and that the right column is the size.")});
  }
}

}  // namespace basiscope
