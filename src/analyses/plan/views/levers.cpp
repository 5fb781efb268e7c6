#include <algorithm>

#include "plan/memory_case.hpp"
#include "plan/recipes.hpp"
#include "plan/views.hpp"

namespace basiscope {
namespace {

constexpr Phrase database_team = say("Basis and the database team");

Message who_agrees(const TableFamily& family) {
  return family.ask.empty() ? say("Basis") : say("Basis, and {others}", family.ask);
}

void add_clean_ups(const Facts& facts, std::vector<Row>& rows) {
  for (const Recipe& recipe : facts.get<all_recipes>()) {
    const std::int64_t days = recipe.decision->days().value_or(0);
    const Gain gain = recipe.gain();
    rows.push_back(
        {recipe.archives ? say("Archive") : say("Delete"),
         recipe.decision->example ? say("{class}, after {days:# day|# days} (example)", recipe.label, days)
                                  : say("{class}, after {days:# day|# days}", recipe.label, days),
         gain.memory(), gain.disk(),
         recipe.archives ? say("The rows are then only in archive files") : say("The rows are gone for good"),
         who_agrees(recipe.stock().family()), say("Memory after the delta merge, disk after the reclaim")});
  }
}

void add_paging(const Facts& facts, std::vector<Row>& rows) {
  for (const auto& [entry, left, cache] : facts.get<MemoryCase>().paging.tables) {
    rows.push_back({say("Page (NSE)"), facts.data.names[entry->size->table],
                    at_most(true, (left - cache).bytes()), Bytes(),
                    say("Its {left} are then read from disk, through a cache of {cache}. Reads are slower, "
                        "and fail if that is too small",
                        left, cache.bytes()),
                    database_team, say("After the table is converted")});
  }
}

/// For tables that are past HANA's first alert on their rows, or reach the limit within the horizon.
void add_partitioning(const Facts& facts, std::vector<Row>& rows) {
  constexpr double first_alert = 1.5e9 / 0x1p31;
  const DatabaseSizes& sizes = facts.get<DatabaseSizes>();
  for (const DatabaseSizes::Entry& entry : sizes.tables) {
    const TableSize& size = *entry.size;
    const std::string_view table = facts.data.names[size.table];
    const std::int64_t most = size.rows > 0 ? hana_row_limit(facts.data, table).value_or(0) : 0;
    const Growth growth = sizes.growth_of(size).value_or(Growth());
    const double to_come =
        growth.is_a_trend() ? ratio(growth.rows.value_or(0), growth.days) * horizon_days : 0;
    if (size.rows >= most ||
        (ratio(size.rows, most) < first_alert && to_come < static_cast<double>(most - size.rows)))
      continue;
    rows.push_back({say("Partition"), table, Bytes(), Bytes(),
                    say("Its {rows} rows are {share} of what HANA allows. At that limit, it takes no more",
                        size.rows, Value::share(ratio(size.rows, most))),
                    database_team, say("It frees nothing, and must come before the limit")});
  }
}

/// The families that hold a hundredth of the memory, and for which no rows say what could go.
void add_unassessed(const Facts& facts, std::vector<Row>& rows) {
  const DatabaseSizes& sizes = facts.get<DatabaseSizes>();
  std::map<Area, ListedSize> by_family;
  for (const DatabaseSizes::Entry& entry : sizes.tables) {
    if (entry.area && stock_of(facts, *entry.area) == nullptr) by_family[*entry.area].add(*entry.size);
  }
  std::multimap<Memory, Row, std::greater<>> ranked;
  for (const auto& [area, listed] : by_family) {
    const TableFamily& family = family_of(area);
    const bool is_business = family.risk == Risk::business;
    if (listed.space.memory.count * 100 <= sizes.memory.count ||
        !(is_business || family.clean_up || family.has_own_code()))
      continue;
    const Message all = both_sizes(listed.space.memory.bytes(), listed.space.disk().bytes());
    ranked.emplace(
        listed.space.memory,
        Row{is_business || family.archives ? say("Archive") : say("Delete"),
            family.label,
            {},
            {},
            is_business
                ? say("These business documents take {sizes}. Only their owner knows which can go", all)
                : say("It takes {sizes}. Export the ages of its rows to learn what can go", all),
            who_agrees(family),
            {}});
  }
  for (auto& [memory, row] : ranked) rows.push_back(std::move(row));
}

}  // namespace

void add_levers(const Facts& facts, Report& report) {
  if (!facts.get<DatabaseSizes>().has_memory()) return;
  Table table{"levers",
              memory_section,
              say("The levers, side by side"),
              {{"lever", say("Lever")},
               {"data", say("Data")},
               memory_gain_column,
               disk_gain_column,
               {"risk", say("Risk")},
               {"agree_with", say("Who must agree")},
               {"arrives", say("When the gain arrives")}},
              say("The gains do not overlap, and can be added up. Paging, with the Native Storage Extension "
                  "of HANA 2.0 SPS04 or later, counts only what the clean-up leaves, less the smallest cache "
                  "that SAP advises. A line without a gain promises nothing.")};
  add_clean_ups(facts, table.rows);
  add_paging(facts, table.rows);
  std::stable_sort(table.rows.begin(), table.rows.end(),
                   [](const Row& a, const Row& b) { return a[2].number() > b[2].number(); });
  add_partitioning(facts, table.rows);
  add_unassessed(facts, table.rows);
  table.printed_rows = table.rows.size();
  table.is_prose = true;
  report.add(std::move(table));
}

}  // namespace basiscope
