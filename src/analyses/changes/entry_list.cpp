#include "changes/entry_list.hpp"

#include "options/options.hpp"
#include "sap/coverage.hpp"
#include "sap/coverage/row_traits.hpp"
#include "sap/recognise.hpp"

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

  Phrase coverage_word() const {
    if (!coverage) return {};
    return coverage->is_whole() ? say("whole") : coverage->is_selection() ? say("selection") : say("unknown");
  }
};

std::vector<KeptTable> tables_of(const HistoryStore& store, const Entry& entry) {
  std::vector<KeptTable> tables;
  Query query(store,
              "SELECT source, max(as_of), sum(rows), max(coverage), min(replaced_by IS NOT NULL) FROM export "
              "WHERE source <> '' AND "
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

Message what_it_holds(const HistoryStore& store, const Entry& entry) {
  if (entry.before) return say("Pruned what is older than {time}", entry.before);
  if (entry.kind == Entry::Kind::drop) return say("Dropped the system");
  if (entry.kind == Entry::Kind::migration) return say("All that an earlier version of basiscope has kept");
  std::vector<Value> parts;
  for (const KeptTable& table : tables_of(store, entry))
    parts.emplace_back(say("{table} ({details})", table.name, listed({table.rows, table.coverage_word()})));
  return listed(std::move(parts));
}

Message outcome_of(const KeptTable& table, const HistoryStore& store, const StoredSystem& system,
                   const Entry& entry, std::vector<Diagnostic>& warnings) {
  if (table.name == spec_of(TableId::steps).name) return say("Kept.");
  if (table.is_replaced) return say("Kept. A later export is used in its place.");
  Query others(
      store,
      R"(SELECT max(CASE WHEN replaced_by = ?3 THEN export.as_of END), count(DISTINCT CASE WHEN replaced_by IS NULL THEN entry END)
      FROM export JOIN entry ON entry.id = entry WHERE system = ?1 AND source = ?2 AND place > 0 AND entry <> ?3)");
  others.with(system.id, table.name, entry.id).next();
  Message text = others.time(0) ? say("It is used in place of the export of {time}.",
                                      system.zone.to_local(others.time(0)))
                                : say("Kept.");
  if (others.number(1) > 0)
    text.add(say("It counts together with {exports:# other export|# other exports}.", others.number(1)));
  if (others.number(1) > 0 && table.coverage && !table.coverage->is_whole())
    warnings.push_back(
        {.file = table.name,
         .cause = say("this export replaces nothing, and earlier rows that it lacks still count ({coverage})",
                      table.coverage->reason()),
         .remedy =
             table.coverage->proof == Coverage::Proof::source
                 ? say("Let the extractor or collect read all of it.")
                 : say("If it is the whole table, as after a clean-up, add it again with {setting} {table}.",
                       options::whole, table.name)});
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
              either(say("`basiscope history undo NUMBER` takes one back."), {})};
  std::map<std::int64_t, Row, std::greater<>> by_number;
  for (const StoredSystem& system : systems) {
    const std::int64_t dropped = last_dropped_entry(store, system);
    for (const Entry& entry : entries_of(store, system)) {
      const Phrase state = entry.undone                        ? say("taken back")
                           : entry.id < dropped                ? say("dropped")
                           : entry.kind == Entry::Kind::erased ? say("erased")
                                                               : say("counts");
      by_number[entry.id] = {Value::id(entry.id),
                             system.name,
                             system.zone.to_local(entry.as_of),
                             state,
                             what_it_holds(store, entry),
                             Zone().to_local(entry.made)};
    }
  }
  for (auto& [number, row] : by_number) table.rows.push_back(std::move(row));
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
    table.rows.push_back({each.name, system.zone.to_local(each.as_of), each.rows, each.coverage_word(),
                          outcome_of(each, store, system, entry, warnings),
                          each.coverage ? each.coverage->reason() : Message()});
  }
  return table;
}

}  // namespace basiscope
