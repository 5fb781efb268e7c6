#include "history/observations.hpp"

#include <fmt/core.h>

namespace basiscope {
namespace {

void forget(const char* table, const HistoryStore& store, const StoredSystem& system,
            const Observation& observation) {
  for (const auto& [area, its] : observation.areas)
    store.run(fmt::format("DELETE FROM {} WHERE system = ? AND area = ? AND as_of = ?", table), system.id,
              area, its.as_of);
}

}  // namespace

void store_volumes(const HistoryStore& store, const StoredSystem& system, UtcTime since) {
  // Those of jobs follow from the runs, also where each export has only a part of a day.
  store.run(
      R"(INSERT INTO daily_volume SELECT system, area, day, sum(removable_rows + blocked_rows), sum(removable_bytes + blocked_bytes)
      FROM observation CROSS JOIN stock USING (system, area, as_of) WHERE system = ? AND area <> 'jobs' AND as_of >= ?
      GROUP BY area, as_of, day ORDER BY area, as_of
      ON CONFLICT (system, area, day) DO UPDATE SET rows = excluded.rows, bytes = excluded.bytes WHERE excluded.rows > rows)",
      system.id, since.seconds());
}

void store_sizes(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports,
                 UtcTime as_of) {
  Query insert(store,
               R"(INSERT INTO table_size VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (system, name, day) DO UPDATE
      SET (as_of, rows, bytes) = (excluded.as_of, excluded.rows, excluded.bytes) WHERE excluded.as_of > as_of
      OR (excluded.as_of = as_of AND (rows, bytes) IS NOT (excluded.rows, excluded.bytes)))");
  Query mark(store, "INSERT OR IGNORE INTO memory_size VALUES (?, ?, ?)");
  Query unmark(store, "DELETE FROM memory_size WHERE (system, name, day) = (?, ?, ?)");
  for (const std::vector<TableSize>* sizes : {&exports.past_sizes, &exports.table_sizes}) {
    for (const TableSize& size : *sizes) {
      const bool has_own_day = size.day != 0 && size.day < exports.local(as_of).day();
      UtcTime time = has_own_day ? exports.inputs[size.input].exported : as_of;
      // One list may have samples of several days.
      if (has_own_day && exports.local(time).day() != size.day)
        time = exports.zone.to_utc(LocalTime(size.day * one_day));
      const std::string day = format_day(exports.local(time).day());
      const std::int64_t changes = store.changes();
      insert
          .with(system.id, exports.names[size.table], day, time,
                size.rows < 0 ? std::nullopt : std::optional(size.rows), size.size.count)
          .next();
      if (store.changes() > changes)
        (size.is_memory ? mark : unmark).with(system.id, exports.names[size.table], day).next();
    }
  }
}

void store_stock(const HistoryStore& store, const StoredSystem& system, const Observation& observation,
                 const StoredStock& stock) {
  const auto& areas = observation.areas;
  UtcTime earliest = UtcTime::max();
  for (const auto& [area, its] : areas) {
    earliest = std::min(earliest, its.as_of);
    store.run(
        R"(INSERT INTO observation VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (system, area, as_of) DO UPDATE SET entry = excluded.entry, may_hide_failures = excluded.may_hide_failures,
        whole = excluded.whole, covers_from = coalesce(min(covers_from, excluded.covers_from), covers_from, excluded.covers_from))",
        system.id, area, its.as_of, area == "jobs" ? observation.jobs_from : UtcTime(), observation.entry,
        std::int64_t{its.is_whole ? 1 : 0}, std::int64_t{its.may_hide_failures ? 1 : 0});
  }
  forget("stock", store, system, observation);
  Query insert(store, "INSERT INTO stock VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const DayStock& each : stock.days) {
    if (areas.contains(each.area))
      insert
          .with(system.id, each.area, areas.at(each.area).as_of, each.retention_class, format_day(each.day),
                each.removable_rows, each.removable.bytes.count, each.blocked_rows, each.blocked_bytes.count,
                each.removable.disk.count, each.removable.memory.count)
          .next();
  }
  for (const Promise& each : stock.promises) {
    if (areas.contains(each.area))
      store.run("INSERT OR REPLACE INTO promise VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", system.id, each.area,
                areas.at(each.area).as_of, each.retention_class, each.keep_days, each.rows,
                each.size.bytes.count, each.size.disk.count, each.size.memory.count);
  }
  store_volumes(store, system, earliest);
}

void store_findings(const HistoryStore& store, const StoredSystem& system, const Observation& observation,
                    const std::vector<StoredFinding>& findings) {
  forget("finding", store, system, observation);
  Query insert(store, "INSERT INTO finding VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (std::int64_t place = 0; const StoredFinding& each : findings) {
    const auto area =
        observation.areas.find(latest_observation(store, system, each.area) ? each.area : "growth");
    if (area != observation.areas.end())
      insert
          .with(system.id, area->first, area->second.as_of, each.rule, each.subject, each.severity,
                each.summary, each.is_accepted ? 1 : 0, ++place, each.under, each.same_as, each.exact_subject,
                each.since.seconds(), each.messages)
          .next();
  }
}

std::vector<StoredFinding> findings_at(const HistoryStore& store, const StoredSystem& system,
                                       const std::string& area, UtcTime as_of) {
  std::vector<StoredFinding> found;
  Query query(store,
              "SELECT rule, subject, severity, summary, accepted, under, same_as, exact_subject, since, "
              "messages FROM finding "
              "WHERE system = ? AND area = ? AND as_of = ? ORDER BY place");
  const auto text = [&](int column) { return std::string(query.text(column)); };
  for (query.with(system.id, area, as_of); query.next();)
    found.push_back({area, text(0), text(1), text(2), text(3), query.number(4) != 0, text(5), text(6),
                     text(7), query.time(8) ? LocalTime(query.number(8)) : LocalTime(), text(9)});
  return found;
}

bool may_hide_failures(const HistoryStore& store, const StoredSystem& system, std::string_view area,
                       UtcTime time) {
  return store.number(
             "SELECT may_hide_failures FROM observation WHERE system = ? AND area = ? AND as_of <= ? ORDER "
             "BY as_of DESC LIMIT 1",
             system.id, area, time) != 0;
}

UtcTime latest_observation(const HistoryStore& store, const StoredSystem& system, std::string_view area) {
  return store.time("SELECT max(as_of) FROM observation WHERE system = ?1 AND ?2 IN ('', area)", system.id,
                    area);
}

}  // namespace basiscope
