#include "history/base.hpp"

#include <fmt/core.h>

#include <array>

#include "history/observations.hpp"
#include "history/past_runs.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

struct DerivedTable {
  std::string_view name;
  /// The columns that hold a time, with blanks between them.
  std::string_view times;
  /// In SQL: the row is older than the time ?2, or than the day ?3.
  std::string_view is_older;
  /// Its rows belong to the state of one time.
  bool is_of_a_state = false;
};

constexpr auto derived_tables = std::to_array<DerivedTable>(
    {{"run_row", "started planned ended last_seen",
      "coalesce(nullif(max(started, coalesce(ended, 0)), 0), last_seen) < ?2"},
     {"job_step", "last_seen",
      R"(NOT EXISTS (SELECT 1 FROM run_row WHERE past IN (0, it.past) AND (system, job, job_count) = (it.system, it.job, it.job_count)
      AND it.past IN (past, started / 86400) AND started >= ?2))"},
     {"job_link", "",
      "NOT EXISTS (SELECT 1 FROM run_row AS run WHERE (run.system, run.past, "
      "run.job, run.job_count) = (it.system, "
      "it.past, it.job, it.job_count) AND run.started >= ?2)"},
     {"job_field", "", "1"},
     {"other_host", "", "1"},
     {"daily_volume", "", "day < ?3"},
     {"table_size", "as_of", "day < ?3"},
     {"memory_size", "", "day < ?3"},
     {"observation", "as_of covers_from", "as_of < ?2", true},
     {"finding", "as_of", "as_of < ?2", true},
     {"stock", "as_of", "as_of < ?2", true},
     {"promise", "as_of", "as_of < ?2", true}});

}  // namespace

void return_to_base(const HistoryStore& store, const StoredSystem& system, UtcTime kept_before, bool counts) {
  for (const DerivedTable& table : derived_tables) {
    const char* const rows = table.is_of_a_state ? "system = ?1 AND as_of >= ?2" : "system = ?1 AND ?2 >= 0";
    store.run(fmt::format("DELETE FROM {} WHERE {}", table.name, rows), system.id, kept_before.seconds());
    if (counts)
      store.run(fmt::format("INSERT OR IGNORE INTO {0} SELECT * FROM base_{0} WHERE {1}", table.name, rows),
                system.id, kept_before.seconds());
  }
  store.run("UPDATE system SET jobs_seen = 0 WHERE id = ?", system.id);
  recount_runs(store, system);
  store_volumes(store, system, {});
}

void shift_base(const HistoryStore& store, const StoredSystem& system, const Zone& zone) {
  store.define("shifted", [from = system.zone, zone](const ScannedRow& row) {
    const std::int64_t time = row.number(0);
    return time <= 0 ? time : zone.to_utc(from.to_local(UtcTime(time))).seconds();
  });
  for (const DerivedTable& table : derived_tables) {
    for (const std::string_view column : split(table.times, ' ')) {
      if (!column.empty())
        store.run(fmt::format("UPDATE base_{0} SET {1} = shifted({1}) WHERE system = ? AND {1} > 0",
                              table.name, column),
                  system.id);
    }
  }
  // A run without a start has its end or planned start in there.
  store.run(
      "UPDATE base_run_row SET twin = shifted(twin / 1000) * 1000 + twin % 1000 WHERE system = ? AND started "
      "= 0 AND twin > 1e9",
      system.id);
  store.run(
      "UPDATE export SET as_of = shifted(as_of) WHERE entry IN (SELECT id FROM entry WHERE system = ? AND "
      "kind = 'migration')",
      system.id);
  store.run("UPDATE entry SET as_of = shifted(as_of) WHERE system = ? AND as_of > 0", system.id);
}

void cut_base(const HistoryStore& store, const StoredSystem& system, UtcTime before) {
  const std::string day = format_day(system.zone.to_local(before).day());
  for (const DerivedTable& table : derived_tables) {
    const std::string rows =
        fmt::format("AS it WHERE system = ?1 AND ?2 > 0 AND ?3 <> '' AND {}", table.is_older);
    store.run(fmt::format("DELETE FROM base_{} {}", table.name, rows), system.id, before, day);
    store.run(fmt::format("INSERT INTO base_{0} SELECT * FROM {0} {1}", table.name, rows), system.id, before,
              day);
  }
}

void erase_base(const HistoryStore& store, const StoredSystem& system) {
  for (const DerivedTable& table : derived_tables)
    store.run(fmt::format("DELETE FROM base_{} WHERE system = ?", table.name), system.id);
}

}  // namespace basiscope
