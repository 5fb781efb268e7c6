#include <cmath>

#include "checks/database.hpp"
#include "options/named.hpp"
#include "rules/database.hpp"

namespace basiscope {
namespace {

constexpr Threshold own_table_gb{"own_table_gb", 10, 0.001, 1e6,
                                 say("A Z table of so many GB, or of that growth in a year, gets a note")};

std::optional<Finding> check_own_table(const DatabaseSizes::Entry& entry, const Facts& facts) {
  const TableSize& size = *entry.size;
  const std::string_view table = facts.data.names[size.table];
  if (entry.area || !(table.starts_with('Z') || table.starts_with('Y'))) return {};
  const Growth growth = facts.get<DatabaseSizes>().growth_of(size).value_or(Growth());
  const double per_day = growth.is_a_trend() ? growth.bytes_per_day() : 0;
  const auto largest = static_cast<double>(std::max(size.size.count, size.memory.count));
  if (std::max(largest, per_day * 365) < facts.thresholds[own_table_gb] * 0x1p30) return {};
  const Space space = size.is_memory ? Space::memory : Space::disk;
  const Value monthly = when(per_day > 0, Bytes{std::llround(per_day * days_of_a_month)});
  Finding finding{rules::database_own_table, Severity::info, std::string(table)};
  finding.summary = say("It takes {sizes}, and belongs to no known family.",
                        both_sizes(size.memory.bytes(), size.disk().bytes()));
  if (!monthly.empty()) finding.summary.add(say("It grows by {size} a month.", size_in(space, monthly)));
  finding.evidence = {{"bytes", label_of(space), size.size},
                      {"monthly_bytes", say("Growth a month"), monthly},
                      {"rows", say("Rows"), when(size.rows >= 0, size.rows)}};
  finding.action =
      say("Ask its developer what it holds, which field dates a row, and which program deletes old rows. "
          "Then describe it in the config as a family, with its risk, that field as the date of its header, "
          "and that program as its clean-up; {template} has an example. With a count of its rows by day, the "
          "plan then says what it frees.",
          named::config_command);
  finding.impact = largest + per_day * 365;
  return finding;
}

}  // namespace

/// A table whose name begins with Z or Y belongs to no family, and takes `own_table_gb` on disk or in
/// memory, or grows by that much in a year. Nothing is known of its rows, so no gain is promised. The note
/// says how to describe it, so that the plan can count it.
const Rule rules::database_own_table{
    .id = "database.own_table",
    .title = say("Large table of your own"),
    .area = "growth",
    .link = {say("Open the database"), "database"},
    .thresholds = {&own_table_gb},
    .manual =
        "A Z or Y table takes `own_table_gb`, or grows by that much in a year. [Describe "
        "it](database.md#your-own-tables), so that the plan can count it."};

const DatabaseCheck checks::database_own_table{.of_table = check_own_table};

}  // namespace basiscope
