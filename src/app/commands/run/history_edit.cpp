#include "commands/run/history_edit.hpp"

#include "changes/entry_list.hpp"
#include "commands/run/history.hpp"
#include "commands/run/history_add.hpp"
#include "config/parse.hpp"
#include "history/observations.hpp"
#include "history/prune.hpp"
#include "options/options.hpp"
#include "util/os_clock.hpp"

namespace basiscope {
namespace {

/// Commits, and shows the system's entries as they now are.
Outcome conclude_edit(const HistoryStore& store, const StoredSystem& system, Message verdict) {
  Report report{.title = say("History of {system}", system.name),
                .verdict = std::move(verdict),
                .main_tables = {"entries"},
                .layout = Layout::figures};
  report.add(entries_table(store, {system}));
  store.commit();
  return with_version(std::move(report));
}

/// The operands are one word, before which the history may be named. Returns that file.
Source history_before_word(Request request, Phrase needed, Phrase remedy) {
  if (request.words.empty() || request.words.size() > 2)
    throw UsageError({.cause = needed, .remedy = remedy});
  if (request.words.size() == 2) request.files = find_files({request.words.front()});
  return history_among(request);
}

Outcome set_undone(const Request& request, bool is_undone) {
  const Source file = history_before_word(request, say("the number of one entry is needed"),
                                          say("`basiscope history list` shows them."));
  const std::int64_t number =
      value_or_throw<UsageError>(parse_whole_number(request.words.back(), 1, 1'000'000'000));
  const HistoryStore store(file.path, file.name, HistoryStore::Access::write);
  const Entry entry = entry_numbered(store, number);
  const std::vector<StoredSystem> systems = store.systems(true);
  const StoredSystem& system = *std::find_if(
      systems.begin(), systems.end(), [&](const StoredSystem& each) { return each.id == entry.system; });
  const auto refuse = [&](Phrase cause, Message remedy) {
    throw Failure(
        {.file = file.name, .value = std::to_string(number), .cause = cause, .remedy = std::move(remedy)});
  };
  if (entry.kind == Entry::Kind::erased)
    refuse(say("the rows of this entry are erased for good"), say("Restore the history from a backup."));
  if (entry.kind == Entry::Kind::migration)
    refuse(say("this entry holds all the data that an earlier version of basiscope stored"),
           say("To remove the whole system, use `basiscope history prune --drop`."));
  if (const std::int64_t dropped = last_dropped_entry(store, system); entry.id < dropped)
    refuse(say("this entry belongs to a system that was dropped"),
           say("Bring that back first, with `basiscope history undo {number}`.", Value::id(dropped)));
  const Value id = Value::id(number);
  if (static_cast<bool>(entry.undone) == is_undone)
    return conclude_edit(store, system,
                         is_undone ? say("Entry {number} is taken back already.", id)
                                   : say("Entry {number} counts already.", id));

  store.run("UPDATE entry SET undone = ? WHERE id = ?", is_undone ? os::clock_time({}) : UtcTime(), number);
  derive(store, system, entry.as_of, judge_maker(request));
  return conclude_edit(
      store, system,
      is_undone ? say("Entry {number} is taken back.", id)
                      .add(either(say("`basiscope history redo {number}` makes it count again.", id), {}))
                : say("Entry {number} counts again.", id));
}

/// Makes the entry for --before or --drop, unless it would remove nothing. Returns what it removes.
Pruned prune_system(const Request& request, const HistoryStore& store, const StoredSystem& system,
                    Entry& entry) {
  entry = {.system = system.id, .kind = Entry::Kind::drop, .made = os::clock_time({})};
  if (request.arguments.has(options::drop)) {
    const Pruned rows = rows_of_system(store, system);
    entry = add_entry(store, entry);
    derive(store, system, {}, judge_maker(request));
    return rows;
  }
  // A state that is dated in the future must not make everything else look old.
  const UtcTime latest = std::min(latest_observation(store, system), os::clock_time(system.zone));
  entry.kind = Entry::Kind::prune;
  entry.before =
      system.zone.to_local(history_time(request, options::before, system.zone).value().first(latest));
  // A prune also holds for what is added later.
  if (system.zone.to_utc(entry.before) - os::clock_time(system.zone) > one_day)
    throw Failure(
        {.cause = say("{setting} is in the future, so it would also remove what is added until then",
                      options::before),
         .remedy = say("Correct its year and month.")});
  entry = add_entry(store, entry);
  Pruned rows = apply_prunes(store, system);
  std::erase_if(rows, [](const auto& each) { return each.second == 0; });
  if (rows.empty()) store.run("DELETE FROM entry WHERE id = ?", entry.id);
  return rows;
}

}  // namespace

Outcome run_history_undo(const Request& request) {
  return set_undone(request, true);
}

Outcome run_history_redo(const Request& request) {
  return set_undone(request, false);
}

Outcome run_history_zone(const Request& request) {
  const Source file = history_before_word(request, say("one time zone is needed"),
                                          say("Write, for instance, Europe/Berlin."));
  const Zone zone = value_or_throw<UsageError>(Zone::named(request.words.back()));
  const HistoryStore store(file.path, file.name, HistoryStore::Access::write);
  const StoredSystem system =
      change_zone(store, store.system(request.arguments.text(options::system)), zone, judge_maker(request));
  return conclude_edit(store, system, say("{system} is now kept in {zone}.", system.name, zone.name()));
}

Outcome run_history_prune(const Request& request) {
  const Arguments& arguments = request.arguments;
  const bool drops = arguments.has(options::drop);
  const bool is_final = arguments.has(options::for_good);
  const bool prunes = drops || arguments.has(options::before);
  if ((drops && (arguments.has(options::before) || arguments.text(options::system).empty())) ||
      (!prunes && !is_final))
    throw UsageError({.cause = say("either {before}, or {drop} with {system}, is needed", options::before,
                                   options::drop, options::system),
                      .remedy = say("Write, for instance, --before 400d.")});
  const Source file = history_among(request);
  const HistoryStore store(file.path, file.name, HistoryStore::Access::write);
  Table table{"pruned",
              say("History"),
              arguments.has(options::dry_run) ? say("What would be removed") : say("What was removed"),
              {{"system", say("System")},
               {"before", say("From before"), Unit::time},
               {"holds", say("What")},
               {"rows", say("Rows"), Unit::count},
               {"entry", say("Entry"), Unit::id}}};
  std::int64_t rows = 0;
  std::int64_t erased = 0;
  Entry entry;
  const bool is_of_one = arguments.has(options::system);
  const std::vector<StoredSystem> systems =
      is_of_one ? std::vector{store.system(arguments.text(options::system))} : store.systems();
  for (const StoredSystem& system : prunes ? systems : std::vector<StoredSystem>()) {
    for (const auto& [holds, count] : prune_system(request, store, system, entry)) {
      if (count > 0) table.rows.push_back({system.name, entry.before, holds, count, Value::id(entry.id)});
      rows += count;
    }
  }
  for (const StoredSystem& system : is_of_one ? systems : store.systems(true))
    erased += erase_for_good(store, system, os::clock_time({}) - (is_final ? 0 : way_back));

  Report report{
      .title = say("History"),
      .verdict = say("Removed {rows:# row|# rows} from {file}.", rows, file.name),
      .metrics = {{{"history.pruned_rows", say("Rows removed"), rows}, {}, Metric::Rank::in_a_table}},
      .main_tables = {table.id},
      .layout = Layout::figures};
  if (rows > 0 && !is_final)
    report.verdict.add(
        either(say("For {days} days, `basiscope history undo {entry}` brings them back.", way_back / one_day,
                   systems.size() == 1 ? Value::id(entry.id) : Value("ENTRY")),
               {}));
  if (erased > 0)
    report.verdict.add(say("{exports:# stored export is|# stored exports are} erased for good.", erased));
  report.add(std::move(table));
  if (arguments.has(options::dry_run)) {
    report.verdict =
        say("This would remove {rows:# row|# rows} from {file}, and erase {exports:# stored export|# stored "
            "exports} "
            "for good. Nothing was removed.",
            rows, file.name, erased);
    return with_version(std::move(report));
  }
  store.commit();
  try {
    if (erased > 0 || is_final) store.run_script("VACUUM");
  } catch (const Failure& failure) {
    report.warnings.push_back({.file = file.name,
                               .cause = say("the rows are removed, but the file could not be shrunk: {fault}",
                                            failure.diagnostic().cause)});
  }
  return with_version(std::move(report));
}

}  // namespace basiscope
