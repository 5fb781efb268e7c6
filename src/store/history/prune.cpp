#include "history/prune.hpp"

#include <fmt/format.h>

#include <array>

#include "history/base.hpp"
#include "history/runs.hpp"

namespace basiscope {
namespace {

/// Every table that has rows of a system, and what those hold. Runs are pruned before their steps and links,
/// and states after all that was noted of them.
constexpr auto system_tables =
    std::to_array<std::pair<std::string_view, Phrase>>({{"daily_volume", say("Daily volumes")},
                                                        {"finding", say("Findings")},
                                                        {"job_run", say("Job runs")},
                                                        {"job_step", say("Job steps")},
                                                        {"job_link", say("Links of job chains")},
                                                        {"memory_size", say("Notes")},
                                                        {"promise", say("Promises of plans")},
                                                        {"stock", say("Rows by day, of each state")},
                                                        {"observation", say("States")},
                                                        {"table_size", say("Table sizes")}});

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
  Pruned pruned;
  for (const auto& [table, holds] : system_tables) {
    const auto remove = [&, name = table, label = holds](const std::string& condition,
                                                         const auto&... values) {
      pruned.emplace_back(
          label, store.run(fmt::format("DELETE FROM {} AS old WHERE system = ?1 AND {}", name, condition),
                           system.id, values...));
    };
    if (table == "job_run") {
      // A run without a date is as old as the export that last had it.
      remove(fmt::format(
                 "coalesce(nullif(max(started, coalesce(ended, 0)), 0), last_seen) < ?2 AND last_seen < {}",
                 present_since),
             before);
    } else if (table == "job_step") {
      remove(
          fmt::format("job_count <> '' AND last_seen < {} AND NOT EXISTS (SELECT 1 FROM job_run WHERE "
                      "(system, job, job_count) = (old.system, old.job, old.job_count))",
                      present_since));
    } else if (table == "job_link") {
      remove(
          "NOT EXISTS (SELECT 1 FROM job_run WHERE (system, job, job_count) = (old.system, old.job, "
          "old.job_count))");
    } else if (table == "daily_volume" || table == "table_size" || table == "memory_size") {
      remove("day < ?2", first_day);
    } else {
      remove(
          "as_of < ?2 AND as_of < (SELECT max(as_of) FROM observation WHERE (system, area) = (old.system, "
          "old.area))",
          before);
    }
  }
  return pruned;
}

Pruned rows_of_system(const HistoryStore& store, const StoredSystem& system) {
  Pruned rows;
  rows.reserve(system_tables.size());
  for (const auto& [table, holds] : system_tables)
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
  store.run_script(R"(DELETE FROM run_count WHERE entry NOT IN (SELECT entry FROM export);
      DELETE FROM system WHERE id NOT IN (SELECT system FROM entry))");
  return erased;
}

}  // namespace basiscope
