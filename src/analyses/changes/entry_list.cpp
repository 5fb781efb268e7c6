#include "changes/entry_list.hpp"

#include <fmt/core.h>

#include "sap/coverage.hpp"
#include "sap/coverage/row_traits.hpp"
#include "sap/recognise.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// The files of one table in one addition.
struct KeptTable {
  std::string name;
  UtcTime as_of;
  std::int64_t rows = 0;
  /// Nothing for a table of settings, and for a migrated export.
  std::optional<Coverage> coverage;
  bool is_replaced = false;
};

std::vector<KeptTable> tables_of(const HistoryStore& store, const Entry& entry) {
  std::vector<KeptTable> tables;
  Query query(
      store,
      "SELECT source, max(as_of), sum(rows), max(coverage), min(replaced_by IS NOT NULL) FROM export WHERE "
      "entry = ? GROUP BY source ORDER BY source");
  for (query.with(entry.id); query.next();) {
    const Result<const TableSpec*> spec = find_spec(query.text(0));
    const bool has_rows = !spec || has_row_traits(table_behind((*spec)->id));
    tables.push_back(
        {std::string(query.text(0)), query.time(1), query.number(2),
         has_rows && !query.text(3).empty() ? std::optional(Coverage::parse(query.text(3))) : std::nullopt,
         query.number(4) != 0});
  }
  return tables;
}

std::string what_it_holds(const HistoryStore& store, const Entry& entry) {
  if (entry.before) return "Pruned what is older than " + format_time(entry.before);
  if (entry.kind == Entry::Kind::drop) return "Dropped the system";
  if (entry.kind == Entry::Kind::migration) return "All that an earlier version of basiscope has kept";
  std::vector<std::string> parts;
  for (const KeptTable& table : tables_of(store, entry))
    parts.push_back(fmt::format("{} ({}{}{})", table.name, format_count(table.rows),
                                table.coverage ? ", " : "", table.coverage ? table.coverage->id() : ""));
  return join(parts, ", ");
}

std::string outcome_of(const KeptTable& table, const HistoryStore& store, const StoredSystem& system,
                       const Entry& entry, std::vector<Diagnostic>& warnings) {
  if (table.name == spec_of(TableId::steps).name) return "Kept.";
  if (table.is_replaced) return "Kept. A later export stands in for it.";
  Query others(
      store,
      R"(SELECT max(CASE WHEN replaced_by = ?3 THEN export.as_of END), count(DISTINCT CASE WHEN replaced_by IS NULL THEN entry END)
      FROM export JOIN entry ON entry.id = entry WHERE system = ?1 AND source = ?2 AND place > 0 AND entry <> ?3)");
  others.with(system.id, table.name, entry.id).next();
  std::string text = others.time(0) ? "It stands in for the export of " +
                                          format_time(system.zone.to_local(others.time(0))) + '.'
                                    : "Kept.";
  if (others.number(1) > 0)
    text += fmt::format(" It counts together with {}.", counted(others.number(1), "other export"));
  if (others.number(1) > 0 && table.coverage && !table.coverage->is_whole())
    warnings.push_back(
        {.file = table.name,
         .cause = fmt::format("this export replaces nothing, and earlier rows that it lacks still count ({})",
                              table.coverage->reason()),
         .remedy = fmt::format("If it is the whole table, as after a clean-up, add it again with --whole {}.",
                               table.name)});
  return text;
}

}  // namespace

Table entries_table(const HistoryStore& store, const std::vector<StoredSystem>& systems) {
  Table table{"entries",
              say("History"),
              say("The additions, the latest first"),
              {{"entry", say("No."), Unit::id},
               {"system", say("System")},
               {"as_of", say("As of"), Unit::time},
               {"state", say("State")},
               {"holds", say("What")},
               {"made", say("Made"), Unit::time}},
              say("`basiscope history undo NUMBER` takes one back.")};
  for (const StoredSystem& system : systems) {
    const std::int64_t dropped = last_dropped_entry(store, system);
    for (const Entry& entry : entries_of(store, system)) {
      const char* const state = entry.undone                        ? "taken back"
                                : entry.id < dropped                ? "dropped"
                                : entry.kind == Entry::Kind::erased ? "erased"
                                                                    : "counts";
      table.rows.push_back({Value::id(entry.id), system.name, system.zone.to_local(entry.as_of), state,
                            what_it_holds(store, entry), Zone().to_local(entry.made)});
    }
  }
  std::sort(table.rows.begin(), table.rows.end(),
            [](const Row& a, const Row& b) { return a.front().number() > b.front().number(); });
  return table;
}

Table kept_table(const HistoryStore& store, const StoredSystem& system, const Entry& entry,
                 std::vector<Diagnostic>& warnings) {
  Table table{"kept",
              say("History"),
              say("What the history has kept"),
              {{"table", say("Table")},
               {"as_of", say("As of"), Unit::time},
               {"rows", say("Rows"), Unit::count},
               {"coverage", say("Coverage")},
               {"outcome", say("Outcome")},
               {"coverage_reason", say("Why that coverage")}}};
  for (const KeptTable& each : entry.undone ? std::vector<KeptTable>() : tables_of(store, entry)) {
    table.rows.push_back({each.name, system.zone.to_local(each.as_of), each.rows,
                          each.coverage ? each.coverage->id() : "",
                          outcome_of(each, store, system, entry, warnings),
                          each.coverage ? each.coverage->reason() : Message()});
  }
  return table;
}

}  // namespace basiscope
