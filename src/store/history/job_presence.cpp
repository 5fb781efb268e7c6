#include "history/job_presence.hpp"

#include "sap/import/merge.hpp"

namespace basiscope {

JobPresence compare_job_exports(const HistoryStore& store, const StoredSystem& system, std::int32_t place,
                                const ImportOptions& options, Snapshot beside) {
  std::vector<StoredExport> files = exports_in_use(store, system, place, {});
  // A size list may show that an export has all rows.
  std::erase_if(files, [](const StoredExport& file) {
    return table_behind(file.table) != TableId::jobs && file.table != TableId::table_sizes;
  });
  // The counts that came with the latest runs confirm the earlier ones.
  for (StoredExport& file : files) file.claim.limits.erase(Coverage::Limit::since);
  Snapshot& data = beside;
  const std::size_t first = data.inputs.size();
  import_dated(store, files, {.zone = system.zone, .threads = options.threads}, data);
  std::vector<std::set<Name>> jobs_of(data.inputs.size());
  for (const JobRun& run : data.runs) jobs_of[data.input_of(run)].insert(run.name);
  merge_records(data, options);

  JobPresence presence{.since = UtcTime::max(), .coverage = data.coverage(TableId::jobs)};
  for (std::size_t i = 0; i < data.inputs.size(); ++i) {
    const InputFile& input = data.inputs[i];
    if (table_behind(input.table) != TableId::jobs) continue;
    if (i >= first) presence.verdicts.push_back({files[i - first], input.coverage, input.is_superseded});
    if (input.is_superseded) continue;
    const UtcTime time = i >= first ? input.exported : UtcTime::max();
    presence.since = std::min(presence.since, time);
    if (!presence.coverage.until || time <= presence.coverage.until || !input.coverage.has_all_outcomes())
      continue;
    for (const Name job : jobs_of[i]) {
      UtcTime& until = presence.covered_later[data.text(job)];
      until = std::max(until, time);
    }
  }
  if (!data.has_jobs()) presence.since = {};
  return presence;
}

void store_presence(const HistoryStore& store, const StoredSystem& system, const JobPresence& presence) {
  store.run("UPDATE system SET jobs_seen = ?, job_coverage = ? WHERE id = ?", presence.since.seconds(),
            presence.coverage.serialised(), system.id);
  store.run("DELETE FROM job_seen WHERE system = ?", system.id);
  Query insert(store, "INSERT INTO job_seen VALUES (?, ?, ?)");
  for (const auto& [job, until] : presence.covered_later) insert.with(system.id, job, until).next();
}

JobPresence stored_presence(const HistoryStore& store, const StoredSystem& system) {
  Query state(store, "SELECT jobs_seen, job_coverage FROM system WHERE id = ?");
  state.with(system.id).next();
  // A migrated history has not compared its exports yet.
  if (state.text(1).empty()) return compare_job_exports(store, system, last_place, {.zone = system.zone});
  JobPresence presence{.since = state.time(0), .coverage = Coverage::parse(state.text(1))};
  Query jobs(store, "SELECT job, until FROM job_seen WHERE system = ?");
  for (jobs.with(system.id); jobs.next();) presence.covered_later.emplace(jobs.text(0), jobs.time(1));
  return presence;
}

}  // namespace basiscope
