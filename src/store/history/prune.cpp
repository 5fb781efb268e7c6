#include "history/prune.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "history/base.hpp"
#include "history/past_runs.hpp"
#include "history/run_definitions.hpp"
#include "history/runs.hpp"
#include "history/shared_rows.hpp"

namespace basiscope {
namespace {

struct SystemTable {
  std::string_view name;
  Phrase holds;
  /// In SQL: a prune takes the row, which is called `old`. The time ?2 and the day ?3 are the first that
  /// stay, and a run that was seen since ?4 is still in the system.
  std::string_view is_pruned;
};

constexpr std::string_view of_an_old_state =
    "as_of < ?2 AND as_of < (SELECT max(as_of) FROM observation WHERE (system, area) = (old.system, "
    "old.area))";

/// Runs are pruned before their steps and links, and states after all that was noted of them.
constexpr auto pruned_tables = std::to_array<SystemTable>(
    {{"daily_volume", say("Daily volumes"), "day < ?3"},
     {"finding", say("Findings"), of_an_old_state},
     // A run without a date is as old as the export that last had it.
     {"run_row", say("Job runs"),
      "past <= ?2 / 86400 AND coalesce(nullif(max(started, coalesce(ended, 0)), 0), last_seen) < ?2 AND "
      "last_seen < ?4"},
     {"job_step", say("Job steps"),
      R"(past <= ?2 / 86400 AND job_count <> '' AND last_seen < ?4 AND NOT EXISTS (SELECT 1 FROM run_row WHERE past IN (0, old.past)
      AND (system, job, job_count) = (old.system, old.job, old.job_count) AND old.past IN (past, started / 86400)))"},
     {"job_link", say("Links of job chains"),
      "past <= ?2 / 86400 AND NOT EXISTS (SELECT 1 FROM run_row WHERE (system, past, job, job_count) = "
      "(old.system, old.past, old.job, "
      "old.job_count))"},
     {"memory_size", say("Notes"), "day < ?3"},
     {"promise", say("Promises of plans"), of_an_old_state},
     {"stock", say("Rows by day, of each state"), of_an_old_state},
     {"observation", say("States"), of_an_old_state},
     {"table_size", say("Table sizes"), "day < ?3"}});

/// Unknown without a prune that counts.
UtcTime horizon_of(const HistoryStore& store, const StoredSystem& system, UtcTime made_until) {
  LocalTime before;
  const std::int64_t dropped = last_dropped_entry(store, system);
  for (const Entry& entry : entries_of(store, system)) {
    if (entry.id > dropped && !entry.undone && entry.made <= made_until)
      before = std::max(before, entry.before);
  }
  return system.zone.to_utc(before);
}

/// `entries` is a condition in SQL on the exports and their entries, of the system ?1.
std::int64_t erase_exports(const HistoryStore& store, const StoredSystem& system, const char* entries,
                           std::int64_t value) {
  const std::string chosen = fmt::format(
      "(SELECT export.id FROM export JOIN entry ON entry.id = entry WHERE system = ?1 AND {})", entries);
  store.run("DELETE FROM export_part WHERE export IN " + chosen, system.id, value);
  return store.run("DELETE FROM export WHERE id IN " + chosen, system.id, value);
}

}  // namespace

Pruned apply_prunes(const HistoryStore& store, const StoredSystem& system) {
  const UtcTime before = horizon_of(store, system, UtcTime::max());
  if (!before) return {};
  const std::string first_day = format_day(system.zone.to_local(before).day());
  const std::int64_t present_from = runs_present_from(store, system).seconds();
  Pruned pruned;
  pruned.reserve(pruned_tables.size());
  // SQLite takes only as many values as a statement names, so each names the last.
  for (const auto& [table, holds, is_pruned] : pruned_tables)
    pruned.emplace_back(
        holds,
        store.run(fmt::format("DELETE FROM {} AS old WHERE system = ?1 AND ?4 >= 0 AND {}", table, is_pruned),
                  system.id, before, first_day, present_from));
  if (std::any_of(pruned.begin(), pruned.end(), [](const auto& each) { return each.second > 0; }))
    recount_runs(store, system);
  return pruned;
}

Pruned rows_of_system(const HistoryStore& store, const StoredSystem& system) {
  Pruned rows;
  rows.reserve(pruned_tables.size());
  for (const auto& [table, holds, is_pruned] : pruned_tables)
    rows.emplace_back(
        holds, store.number(fmt::format("SELECT count(*) FROM {} WHERE system = ?", table), system.id));
  return rows;
}

std::int64_t erase_for_good(const HistoryStore& store, const StoredSystem& system, UtcTime made_until) {
  const std::int64_t dropped = store.number(
      "SELECT max(id) FROM entry WHERE system = ? AND kind = 'drop' AND undone IS NULL AND made <= ?",
      system.id, made_until);
  std::int64_t erased = erase_exports(store, system, "undone <= ?2", made_until.seconds()) +
                        erase_exports(store, system, "entry <= ?2", dropped);
  store.run("DELETE FROM entry WHERE system = ? AND (undone <= ? OR id <= ?)", system.id, made_until,
            dropped);
  if (dropped > 0) erase_base(store, system);

  if (const UtcTime before = horizon_of(store, system, made_until)) {
    cut_base(store, system, before);
    erased += erase_exports(store, system, "place > 0 AND export.as_of < ?2 AND replaced_by IS NOT NULL",
                            before.seconds());
    // Such an entry is kept, so that its files are known when they come again.
    store.run(
        R"(UPDATE entry SET kind = 'erased', place = 0, config = '' WHERE system = ?1 AND undone IS NULL AND (kind = 'prune' AND made <= ?2
        OR kind = 'addition' AND id NOT IN (SELECT entry FROM export)))",
        system.id, made_until);
  }
  erase_unused_definitions(store, system);
  store.run_script(R"(DELETE FROM run_count WHERE entry NOT IN (SELECT entry FROM export);
      DELETE FROM system WHERE id NOT IN (SELECT system FROM entry))");
  erase_unshared_rows(store);
  return erased;
}

}  // namespace basiscope
