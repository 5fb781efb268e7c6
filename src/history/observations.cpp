#include "history/observations.hpp"

#include <fmt/core.h>

#include "history/runs.hpp"

namespace basiscope {
namespace {

/// Those of the forecast belong to whatever was added.
std::string_view area_of_rule(std::string_view rule) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> areas{{{"job.", "jobs"},
                                                                                {"housekeeping.", "jobs"},
                                                                                {"spool.", "spool"},
                                                                                {"idoc.", "idocs"},
                                                                                {"message.", "messages"},
                                                                                {"buffer.", "buffering"}}};
  for (const auto& [start, area] : areas) {
    if (rule.starts_with(start)) return area;
  }
  return "growth";
}

}  // namespace

void store_volumes(const HistoryStore& store, const StoredSystem& system,
                   const std::vector<DayStock>& stock) {
  std::map<std::pair<std::string, std::int64_t>, std::pair<std::int64_t, std::int64_t>> days;
  for (const DayStock& each : stock) {
    auto& [rows, bytes] = days[{each.area, each.day}];
    rows += each.removable_rows + each.blocked_rows;
    bytes += each.removable_bytes.count + each.blocked_bytes.count;
  }
  Query insert(store,
               "INSERT INTO daily_volume VALUES (?, ?, ?, ?, ?) ON CONFLICT (system, area, day) DO UPDATE "
               "SET rows = excluded.rows, bytes = excluded.bytes WHERE excluded.rows > rows");
  for (const auto& [key, sums] : days) {
    // Those of jobs follow from the runs, also where each export has only a part of a day.
    if (key.first != "jobs")
      insert.with(system.id, key.first, format_day(key.second), sums.first, sums.second).next();
  }
}

void store_sizes(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports,
                 UtcTime as_of) {
  Query insert(store,
               R"(INSERT INTO table_size VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (system, name, day) DO UPDATE
      SET (as_of, rows, bytes) = (excluded.as_of, excluded.rows, excluded.bytes) WHERE excluded.as_of > as_of)");
  for (const TableSize& size : exports.table_sizes)
    insert
        .with(system.id, exports.names[size.table], format_day(exports.local(as_of).day()), as_of,
              size.rows < 0 ? std::nullopt : std::optional(size.rows), size.size.count)
        .next();
}

void store_observation(const HistoryStore& store, const StoredSystem& system,
                       const Observation& observation) {
  const UtcTime as_of = observation.as_of;
  std::set<std::string, std::less<>> areas = observation.areas;
  areas.emplace("growth");
  for (const std::string& area : areas) {
    store.run(
        "INSERT INTO observation VALUES (?, ?, ?, ?) ON CONFLICT (system, area, as_of) DO UPDATE SET "
        "covers_from = excluded.covers_from WHERE excluded.covers_from < covers_from",
        system.id, area, as_of, area == "jobs" ? observation.jobs_from : UtcTime());
    const auto forget = [&](const char* table) {
      store.run(fmt::format("DELETE FROM {} WHERE system = ? AND area = ? AND as_of = ?", table), system.id,
                area, as_of);
    };
    forget("finding");
    if (!observation.stock.empty()) forget("stock");
  }
  Query finding(store, "INSERT OR IGNORE INTO finding VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  for (const Finding& each : observation.findings) {
    if (areas.contains(area_of_rule(each.rule.id)))
      finding
          .with(system.id, area_of_rule(each.rule.id), as_of, each.rule.id, each.subject,
                id_of(each.severity), each.summary, each.accepted.empty() ? 0 : 1)
          .next();
  }
  Query stock(store, "INSERT INTO stock VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  for (const DayStock& each : observation.stock) {
    if (areas.contains(each.area))
      stock
          .with(system.id, each.area, as_of, each.retention_class, format_day(each.day), each.removable_rows,
                each.removable_bytes.count, each.blocked_rows)
          .next();
  }
  for (const Promise& each : observation.promises) {
    if (areas.contains(each.area))
      store.run("INSERT OR REPLACE INTO promise VALUES (?, ?, ?, ?, ?, ?, ?)", system.id, each.area, as_of,
                each.retention_class, each.keep_days, each.rows, each.bytes.count);
  }
}

UtcTime latest_observation(const HistoryStore& store, const StoredSystem& system) {
  Query query(store, "SELECT max(as_of) FROM observation WHERE system = ?");
  return query.with(system.id).next() ? query.time(0) : UtcTime();
}

std::int64_t prune_history(const HistoryStore& store, const StoredSystem& system, UtcTime before) {
  const std::int64_t changes = store.changes();
  store.run(fmt::format("DELETE FROM job_run WHERE system = ?1 AND max(started, coalesce(ended, 0)) < ?2 AND "
                        "last_seen < {}",
                        present_since),
            system.id, before);
  store.run(R"(DELETE FROM job_step AS step WHERE system = ?1 AND job_count <> '' AND NOT EXISTS
      (SELECT 1 FROM job_run WHERE (system, job, job_count) = (step.system, step.job, step.job_count)) AND last_seen < (SELECT jobs_seen FROM system WHERE id = ?1))",
            system.id);
  for (const char* table : {"daily_volume", "table_size"})
    store.run(fmt::format("DELETE FROM {} WHERE system = ? AND day < ?", table), system.id,
              format_day(system.zone.to_local(before).day()));
  for (const char* table : {"finding", "stock", "promise", "observation"}) {
    store.run(fmt::format("DELETE FROM {} AS old WHERE system = ? AND as_of < ? AND as_of < (SELECT "
                          "max(as_of) FROM observation WHERE (system, area) = (old.system, old.area))",
                          table),
              system.id, before);
  }
  return store.changes() - changes;
}

std::int64_t drop_system(const HistoryStore& store, const StoredSystem& system) {
  std::int64_t rows = store.run("DELETE FROM system WHERE id = ?", system.id);
  for (const char* table : {"job_run", "job_step", "job_field", "daily_volume", "table_size", "observation",
                            "finding", "stock", "promise", "latest_export"})
    rows += store.run(fmt::format("DELETE FROM {} WHERE system = ?", table), system.id);
  return rows;
}

}  // namespace basiscope
