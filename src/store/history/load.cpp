#include "history/load.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "history/job_presence.hpp"
#include "history/left_out_tables.hpp"
#include "history/load_runs.hpp"
#include "history/past_runs.hpp"
#include "sap/coverage/row_traits.hpp"
#include "sap/extracts.hpp"
#include "sap/import/import.hpp"
#include "sap/import/merge.hpp"
#include "sap/load.hpp"

namespace basiscope {
namespace {

/// Time for which no export has the runs must not look like time in which none ran.
void find_gap_in_runs(const HistoryStore& store, const StoredSystem& system, Snapshot& snapshot) {
  Query query(store,
              "SELECT covers_from, as_of FROM observation WHERE system = ? AND area = 'jobs' AND covers_from "
              "IS NOT NULL ORDER BY as_of DESC");
  UtcTime from = UtcTime::max();
  for (query.with(system.id); query.next(); from = std::min(from, query.time(0))) {
    if (from == UtcTime::max() || from - query.time(1) <= one_hour) continue;
    snapshot.runs_complete_since = from;
    snapshot.warnings.push_back(
        {.file = store.name(),
         .cause = say(
             "no export has all job runs from {from} to {to}, so missed runs are looked for only after that",
             snapshot.local(query.time(1)), snapshot.local(from)),
         .remedy = say("Add exports more often than the system deletes its jobs.")});
    return;
  }
}

void load_past_sizes(const HistoryStore& store, const StoredSystem& system, Snapshot& snapshot) {
  Query query(store, R"(SELECT name, rows, bytes, CAST(julianday(day) - julianday('1970-01-01') AS INTEGER),
      EXISTS (SELECT 1 FROM memory_size AS m WHERE (m.system, m.name, m.day) = (t.system, t.name, t.day)) FROM table_size AS t WHERE system = ?)");
  for (query.with(system.id); query.next();) {
    snapshot.past_sizes.push_back({.table = snapshot.names.intern(query.text(0)),
                                   .rows = query.number_if_any(1).value_or(-1),
                                   .size = {query.number(2)},
                                   .day = static_cast<std::int32_t>(query.number(3)),
                                   .is_memory = query.number(4) != 0});
  }
}

/// The pace of an interval comes from the latest readings that are a week and five weeks older than the last.
/// Two younger ones follow a level that has fallen or started again. The oldest stands in for one that is
/// missing.
void load_past_intervals(const HistoryStore& store, const StoredSystem& system, std::int32_t place,
                         const std::vector<StoredExport>& loaded, const ImportOptions& options,
                         Snapshot& snapshot) {
  struct Reading {
    std::vector<StoredExport> files;
    std::int64_t rows = 0;
  };
  std::map<UtcTime, Reading> readings;
  for (const StoredExport& file : all_exports_of(store, system, place, TableId::number_ranges)) {
    readings[file.as_of].files.push_back(file);
    readings[file.as_of].rows += store.number("SELECT rows FROM export WHERE id = ?", file.id);
  }
  // A small selection, such as the spool's interval, says nothing of the others.
  std::int64_t present_rows = 0;
  for (const InputFile& input : snapshot.inputs) {
    if (input.table == TableId::number_ranges) present_rows = std::max(present_rows, input.tally.used);
  }
  std::set<UtcTime> large;
  for (const auto& [time, reading] : readings) {
    if (reading.rows * 4 >= present_rows) large.insert(time);
  }
  if (large.empty()) return;
  // The nightly run does not start at the same minute each time, and each client may be added by itself.
  constexpr Seconds leeway = 12 * one_hour;
  std::set<UtcTime> chosen;
  for (const Seconds age :
       {Seconds{0}, one_day - leeway, 3 * one_day - leeway, one_week - leeway, 5 * one_week - leeway}) {
    const auto later = large.upper_bound(*large.rbegin() - age);
    const UtcTime time = later == large.begin() ? *later : *std::prev(later);
    for (auto beside = readings.upper_bound(time - leeway); beside != readings.lower_bound(time + leeway);
         ++beside)
      chosen.insert(beside->first);
  }
  for (const UtcTime time : chosen) {
    std::vector<StoredExport>& files = readings.at(time).files;
    std::erase_if(files, [&](const StoredExport& file) {
      return std::any_of(loaded.begin(), loaded.end(),
                         [&](const StoredExport& each) { return each.id == file.id; });
    });
    Snapshot earlier;
    import_stored(store, files, options, earlier);
    const std::vector<Name> names = snapshot.names.adopt(earlier.names);
    for (NumberInterval& interval : earlier.system.intervals) {
      rename(interval, names);
      interval.time = time;
      snapshot.system.past_intervals.push_back(interval);
    }
  }
}

/// The rows of a table are settled with those of the files beside the history. What only describes them, and
/// any table of settings, gives way to those files.
std::vector<StoredExport> exports_to_load(const HistoryStore& store, const StoredSystem& system,
                                          std::int32_t place, const ImportOptions& options,
                                          Snapshot& snapshot) {
  std::set<TableId> given;
  for (const InputFile& input : snapshot.inputs) given.insert(table_behind(input.table));
  std::vector<StoredExport> files = exports_in_use(store, system, place, options.columns);
  std::map<TableId, std::int64_t> unjudged;
  std::erase_if(files, [&](const StoredExport& file) {
    const TableId table = table_behind(file.table);
    if (!given.contains(table)) unjudged[table] = file.unjudged;
    const bool is_main = has_row_traits(table) && main_table_of(table) == table;
    return holds_runs(table) || (!is_main && (given.contains(table) || given.contains(main_table_of(table))));
  });
  import_dated(store, files, options, snapshot);
  for (const auto& [table, rows] : unjudged) {
    snapshot.unjudged_rows.erase(table);
    if (rows > 0) snapshot.unjudged_rows[table] = rows;
  }
  return files;
}

void warn_of_unknown_tables(const HistoryStore& store, const StoredSystem& system,
                            const ImportOptions& options, Snapshot& snapshot) {
  Query query(store,
              "SELECT DISTINCT source FROM export JOIN entry ON entry.id = entry WHERE system = ? AND place "
              "> 0 AND source <> ''");
  for (query.with(system.id); query.next();) {
    if (!find_spec(query.text(0), options.columns))
      snapshot.warnings.push_back({.file = store.name(),
                                   .value = std::string(query.text(0)),
                                   .cause = say("it has rows of a config's own table, which are left out"),
                                   .remedy = say("Give the config that defines its family.")});
  }
}

void warn_of_old_exports(const std::vector<StoredExport>& files, Snapshot& snapshot) {
  UtcTime latest;
  for (const InputFile& input : snapshot.inputs) latest = std::max(latest, input.exported);
  std::map<TableId, const StoredExport*> newest;
  for (const StoredExport& file : files) newest[table_behind(file.table)] = &file;
  for (const auto& [table, file] : newest) {
    const UtcTime time = file->as_of;
    if (observed_area(table).empty() || latest - time <= 2 * one_day ||
        is_within_its_week(file->table, file->claim, latest - time))
      continue;
    snapshot.warnings.push_back(
        {.file = std::string(spec_of(table).name),
         .cause = say("it is from {time}, {age} before the latest data, so it may no longer show the system",
                      snapshot.local(time), Value::seconds(latest - time)),
         .remedy = say("Add a new export of it.")});
  }
}

/// The runs of a merged snapshot are those of all exports. The exports that are in use say what it covers.
void adopt_presence(const JobPresence& presence, LocalTime lacks_runs_before, Snapshot& snapshot) {
  if (!snapshot.has_jobs()) return;
  Coverage& coverage = snapshot.coverages[TableId::jobs] = presence.coverage;
  if (lacks_runs_before) coverage.limits[Coverage::Limit::since] = format_day(lacks_runs_before.day());
  for (InputFile& input : snapshot.inputs) {
    if (table_behind(input.table) == TableId::jobs) input.coverage = coverage;
  }
  for (const JobRuns runs : coverage.until ? std::span(snapshot.jobs) : std::span<JobRuns>()) {
    const auto later = presence.covered_later.find(snapshot.text(runs.front().name));
    snapshot.runs_known_until[runs.front().name] =
        later == presence.covered_later.end() ? coverage.until : later->second;
  }
}

/// `snapshot` has the files beside the history, imported but not merged.
std::vector<StoredExport> load_into(Snapshot& snapshot, const HistoryStore& store, const StoredSystem& system,
                                    std::int32_t place, const JobPresence& presence,
                                    const ImportOptions& options) {
  const bool has_own_jobs = snapshot.has_jobs();
  if (snapshot.inputs.empty()) load_left_out(store, system, place, options, snapshot);
  std::vector<StoredExport> files = exports_to_load(store, system, place, options, snapshot);
  load_runs(store, system, presence.since, options.with_past_runs, snapshot);
  const LocalTime lacks_before =
      has_own_jobs ? LocalTime() : lacks_runs_before(store, system, place, snapshot.runs);
  if (!options.with_past_runs) snapshot.past_runs_end = end_of_past(store, system);
  load_past_sizes(store, system, snapshot);
  load_past_intervals(store, system, place, files, options, snapshot);
  merge_records(snapshot, options);
  adopt_presence(presence, lacks_before, snapshot);
  load_observed(store, system, snapshot);
  Query hosts(store, "SELECT name FROM other_host WHERE system = ?");
  for (hosts.with(system.id); hosts.next();) snapshot.other_hosts.emplace(hosts.text(0));
  return files;
}

}  // namespace

Snapshot load_with_history(const HistoryStore& store, const StoredSystem& system,
                           const std::vector<Source>& files, ImportOptions options) {
  options.zone = system.zone;
  Snapshot snapshot = import_files(files, options);
  const JobPresence presence = snapshot.has_jobs() ? compare_job_exports(store, system, last_place, options,
                                                                         import_files(files, options))
                                                   : stored_presence(store, system);
  const bool has_other_files = !snapshot.inputs.empty();
  const std::vector<StoredExport> stored = load_into(snapshot, store, system, last_place, presence, options);
  if (!has_other_files) warn_of_old_exports(stored, snapshot);
  warn_of_unknown_tables(store, system, options, snapshot);
  return snapshot;
}

Snapshot load_state(const HistoryStore& store, const StoredSystem& system, std::int32_t place,
                    const ImportOptions& options, std::vector<StoredExport>& exports) {
  Snapshot snapshot;
  snapshot.zone = system.zone;
  exports = load_into(snapshot, store, system, place, stored_presence(store, system), options);
  return snapshot;
}

void load_observed(const HistoryStore& store, const StoredSystem& system, Snapshot& snapshot) {
  find_gap_in_runs(store, system, snapshot);
  snapshot.past_volumes.clear();
  Query volumes(store,
                "SELECT area, CAST(julianday(day) - julianday('1970-01-01') AS INTEGER), rows FROM "
                "daily_volume WHERE system = ?");
  for (volumes.with(system.id); volumes.next();)
    snapshot.past_volumes[std::string(volumes.text(0))][volumes.number(1)] = volumes.number(2);
  std::map<std::int64_t, std::int64_t>& ended_by_day = snapshot.past_volumes["jobs"];
  for (const JobRun& run : snapshot.runs) {
    if (run.end && run.end - one_day > snapshot.past_runs_end)
      ended_by_day[snapshot.local(run.end).day()] += run.weight;
  }
}

}  // namespace basiscope
