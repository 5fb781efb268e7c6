#include "analysis/table_sizes.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "facts/database_sizes.hpp"

namespace basiscope {

void compare_table_sizes(const std::vector<ExplainedSize>& tables, const Snapshot& data, Report& report) {
  Table table{"table_sizes",
              say("Table sizes"),
              say("The database's figures beside the exports"),
              {{"table", say("Table")},
               {"bytes", say("Size"), Unit::bytes, true},
               {"disk_bytes", label_of(Space::disk), Unit::bytes},
               {"memory_bytes", label_of(Space::memory), Unit::bytes},
               {"rows", say("Rows"), Unit::count},
               {"row_bytes", say("Per row"), Unit::bytes},
               {"exported_rows", say("Rows exported"), Unit::count},
               {"explained_bytes", say("Size expected from the rows"), Unit::bytes}}};
  for (const ExplainedSize& explained : tables) {
    const std::optional<ListedSize> real = listed_size(data, explained.table);
    if (!real || explained.rows == 0) continue;
    const Bytes per_row{std::llround(ratio(real->size.count, std::max(real->rows, explained.rows)))};
    table.rows.push_back(
        {explained.table, real->size, when(real->space.database.count > 0, real->space.database.bytes()),
         when(real->space.memory.count > 0, real->space.memory.bytes()), when(real->rows > 0, real->rows),
         per_row, explained.rows, when(explained.size.count > 0, explained.size)});
    if (auto finding = check_oversized(explained, *real, data))
      report.findings.push_back(std::move(*finding));
  }
  report.add(std::move(table));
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
