#include "history/load.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "history/cautions.hpp"
#include "history/job_links.hpp"
#include "history/latest_exports.hpp"
#include "history/runs.hpp"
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
         .cause = fmt::format(
             "no export has all job runs from {} to {}, so missed runs are looked for only after that",
             format_time(snapshot.local(query.time(1))), format_time(snapshot.local(from))),
         .remedy = "Add exports more often than the system deletes its jobs."});
    return;
  }
}

/// `snapshot` has only the files that were named beside the history.
void warn_of_earlier_export(const HistoryStore& store, const StoredSystem& system, Snapshot& snapshot) {
  if (latest_job_end(store, system) - snapshot.last_job_activity <= one_hour) return;
  snapshot.warnings.push_back({.file = store.name(),
                               .cause = "the job export beside it is older than its runs, yet counts as the "
                                        "present state, so waiting and active jobs may be missing",
                               .remedy = "Leave that export out, or store it with `basiscope history add`."});
}

/// What the stored rows no longer show of their exports. That of the `given` tables is out of date.
void load_notes(const HistoryStore& store, const StoredSystem& system, const std::set<TableId>& given,
                const ColumnMapping& mapping, Snapshot& snapshot) {
  Query unjudged(store, "SELECT source, rows FROM unjudged WHERE system = ? AND rows > 0");
  for (unjudged.with(system.id); unjudged.next();) {
    const Result<const TableSpec*> spec = find_spec(unjudged.text(0), mapping);
    if (!spec) continue;
    const TableId table = (*spec)->id;
    if (!given.contains(table))
      snapshot.unjudged_rows[table] = std::max(snapshot.unjudged_rows[table], unjudged.number(1));
  }
  Query hosts(store, "SELECT name FROM other_host WHERE system = ?");
  for (hosts.with(system.id); hosts.next();) snapshot.other_hosts.emplace(hosts.text(0));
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

/// A selection moves the as-of time on, but says nothing of the jobs that it lacks.
void warn_of_later_selections(const HistoryStore& store, const StoredSystem& system, Snapshot& snapshot) {
  const UtcTime whole = latest_whole_job_table(store, system);
  if (!whole || store.number("SELECT max(last_seen) FROM job_run WHERE system = ?", system.id) <=
                    (whole + one_hour).seconds())
    return;
  snapshot.warnings.push_back(
      {.file = store.name(),
       .cause = fmt::format(
           "since {} it has only selections of runs, so other jobs may falsely seem overdue or still active",
           format_time(snapshot.local(whole))),
       .remedy = "Add a whole export of TBTCO."});
}

}  // namespace

Snapshot load_with_history(const HistoryStore& store, const StoredSystem& system,
                           const std::vector<Source>& files, ImportOptions options) {
  options.zone = system.zone;
  Snapshot snapshot = import_files(files, options);
  if (snapshot.has_jobs()) {
    warn_of_earlier_export(store, system, snapshot);
  } else {
    warn_of_later_selections(store, system, snapshot);
  }
  const std::set<TableId> given = tables_in(snapshot);
  load_latest_exports(store, system, options, snapshot);
  if (std::any_of(snapshot.runs.begin(), snapshot.runs.end(),
                  [](const JobRun& run) { return run.counted; })) {
    snapshot.warnings.push_back(
        {.file = store.name(),
         .cause = "its job runs are left out, since the counts beside it would count them again",
         .remedy = "Store the counts with `basiscope history add`, which tells them apart."});
  } else {
    load_runs(store, system, snapshot);
    load_job_links(store, system, snapshot);
  }
  Query volumes(store,
                "SELECT area, CAST(julianday(day) - julianday('1970-01-01') AS INTEGER), rows FROM "
                "daily_volume WHERE system = ?");
  for (volumes.with(system.id); volumes.next();)
    snapshot.past_volumes[std::string(volumes.text(0))][volumes.number(1)] = volumes.number(2);
  load_past_sizes(store, system, snapshot);
  find_gap_in_runs(store, system, snapshot);
  merge_records(snapshot, options);
  std::map<std::int64_t, std::int64_t>& ended_by_day = snapshot.past_volumes["jobs"];
  for (const JobRun& run : snapshot.runs) {
    if (run.end) ended_by_day[snapshot.local(run.end).day()] += run.weight;
  }
  load_notes(store, system, given, options.columns, snapshot);
  load_cautions(store, system, given, snapshot);
  return snapshot;
}

}  // namespace basiscope
