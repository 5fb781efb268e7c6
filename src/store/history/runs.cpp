#include "history/runs.hpp"

#include <fmt/core.h>

#include <bit>

#include "history/bulk_insert.hpp"
#include "history/known_runs.hpp"
#include "history/past_runs.hpp"
#include "history/recent_runs.hpp"
#include "history/run_definitions.hpp"
#include "history/stored_exports.hpp"

namespace basiscope {
namespace {

/// The column `past` of a row that is not.
constexpr std::int64_t recent = 0;

/// The four bytes of the rule follow the lowest byte, which has the run's own flags. Then comes the start
/// window.
std::int64_t flags_of(const JobRun& run, const JobDefinition& job) {
  return (run.coarse ? 1 : 0) | (run.counted ? 2 : 0) | (run.log_in_table ? 4 : 0) |
         (run.clock_ambiguous ? 8 : 0) | std::int64_t{std::bit_cast<std::uint32_t>(job.date_rule)} << 8 |
         std::int64_t{job.start_window} << 40;
}

/// A job goes back and forth between the statuses before its start.
std::int64_t stage_of(JobStatus status) {
  return has_ended(status)              ? 4
         : status == JobStatus::running ? 3
         : status == JobStatus::ready   ? 2
         : status == JobStatus::unknown ? 0
                                        : 1;
}

std::optional<std::int64_t> if_present(std::int32_t number) {
  return number == JobPlace::absent ? std::nullopt : std::optional<std::int64_t>(number);
}

/// A later stage wins, and within a stage the later export. What that lacks is kept.
std::string run_upsert() {
  const std::string wins = "(excluded.stage, excluded.last_seen) > (stage, last_seen)";
  std::string sql = "ON CONFLICT (system, past, job, job_count, started, twin) DO UPDATE SET ";
  for (const char* column : {"status", "stage", "ended", "runs", "flags"})
    sql += fmt::format("{0} = CASE WHEN {1} THEN excluded.{0} ELSE {0} END, ", column, wins);
  for (const char* column : {"planned", "process", "pid", "log_hash"})
    sql += fmt::format(
        "{0} = CASE WHEN ({1} AND excluded.{0} <> 0) OR {0} IS NULL THEN excluded.{0} ELSE {0} END, ", column,
        wins);
  sql += fmt::format(
      "definition = iif(definition = excluded.definition, definition, merged(definition, "
      "excluded.definition, {})), ",
      wins);
  return sql +
         "last_seen = max(last_seen, excluded.last_seen) WHERE excluded.stage > stage OR excluded.last_seen "
         "> last_seen";
}

/// A job count that comes again keeps its latest link.
void store_job_links(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports) {
  Query insert(
      store,
      R"(INSERT INTO job_link VALUES (?1, 0, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET after_job = ?4, after_count = ?5
    WHERE (after_job, after_count) <> (?4, ?5))");
  for (const JobLink& link : exports.job_links) {
    insert
        .with(system.id, exports.names[link.job.name], link.job.count.text(),
              exports.names[link.predecessor.name], link.predecessor.count.text())
        .next();
  }
}

}  // namespace

void store_runs(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports, UtcTime as_of,
                bool hides_users) {
  const Names& names = exports.names;
  RunMover recalled(store, system);
  recalled.recall(exports);
  recalled.move();
  const bool must_settle = may_overlap_in_other_forms(runs_kept(store, system).precisions, exports);
  DefinitionWriter definitions(store, system, exports, hides_users);
  BulkInsert insert(store, "run_row", run_upsert());
  // An old export must not bring back a run as waiting that has since started or gone.
  const bool knows_what_waits = as_of >= runs_present_from(store, system);
  Query has_started(
      store,
      "SELECT 1 FROM run_row WHERE system = ?1 AND past = 0 AND job = ?2 AND job_count = ?3 AND started >= "
      "?4 - 3600 AND last_seen >= ?4 + (?3 = '')");
  for (const JobRuns job_runs : exports.jobs) {
    std::map<UtcTime, std::int64_t> twins;
    std::optional<KnownRuns> known;
    std::vector<KnownRuns::Rest> rests;
    if (must_settle) known.emplace(store, system, names[job_runs.front().name], as_of);
    for (const JobRun& run : job_runs)
      rests.push_back(known ? known->settle(run) : KnownRuns::Rest{run, as_of});
    if (known) known->save();
    for (const auto& [run, last_seen] : rests) {
      if (run.weight == 0) continue;
      if (!run.start) insert.flush();
      if (!run.start && !has_ended(run.status) &&
          (!knows_what_waits || has_started.with(system.id, names[run.name], run.count.text(), as_of).next()))
        continue;
      const JobPlace& place = exports.place(run);
      // Without a start, its end or planned start tells a row from those of other exports.
      const UtcTime other_time = run.start || (run.count && !has_ended(run.status)) ? UtcTime() : run.when();
      const std::int64_t twin = run.counted && known
                                    ? known->new_twin()
                                    : other_time.seconds() * 1000 + (run.count ? 0 : twins[run.when()]++);
      insert.add(system.id, recent, names[run.name], run.count.text(), run.start.seconds(), twin,
                 id_of(run.status), stage_of(run.status), run.planned, run.end, definitions.id_of(run),
                 if_present(place.process), if_present(place.pid), static_cast<std::int64_t>(run.log_key()),
                 std::int64_t{run.weight}, flags_of(run, exports.definition(run)), last_seen);
    }
  }
  insert.flush();
  store.run(
      R"(DELETE FROM run_row AS waiting INDEXED BY run_without_start WHERE system = ? AND started = 0 AND stage < 4 AND EXISTS (SELECT 1 FROM run_row AS run
      WHERE (run.system, run.past, run.job, run.job_count) = (waiting.system, 0, waiting.job, waiting.job_count) AND (run.started >= waiting.last_seen - 3600 OR (run.started = 0 AND run.stage = 4))
      AND run.last_seen > waiting.last_seen))",
      system.id);
}

void store_steps(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports,
                 UtcTime as_of, bool hides_users) {
  BulkInsert insert(store, "job_step",
                    fmt::format(R"(ON CONFLICT (system, past, job, job_count, step, program) DO UPDATE SET
      (variant, user, spool, steps, status, last_seen) = (excluded.variant, {}, excluded.spool, excluded.steps, excluded.status, excluded.last_seen)
      WHERE excluded.last_seen > last_seen)",
                                hides_users ? "user" : "excluded.user"));
  const Names& names = exports.names;
  for (const JobStep& step : exports.steps)
    insert.add(system.id, recent, names[step.job.name], step.job.count.text(), step.number,
               names[step.program], names[step.variant], names[step.user], step.spool, step.weight,
               id_of(step.status), as_of);
  insert.flush();
  store_job_links(store, system, exports);
  for (const InputFile& input : exports.inputs) {
    if (!holds_runs(input.table)) continue;
    for (const std::string_view field : input.fields)
      store.run("INSERT OR IGNORE INTO job_field VALUES (?, ?, ?)", system.id, spec_of(input.table).name,
                field);
  }
}

void withdraw_waiting_runs(const HistoryStore& store, const StoredSystem& system, UtcTime present_from,
                           UtcTime as_of) {
  store.run("UPDATE system SET jobs_seen = ? WHERE id = ?", present_from.seconds(), system.id);
  store.run(
      R"(DELETE FROM run_row INDEXED BY run_without_start WHERE system = ?1 AND started = 0 AND stage < 4 AND (last_seen < ?2 OR last_seen < ?3 AND (planned < ?3 OR planned IS NULL AND job_count = '')
      AND EXISTS (SELECT 1 FROM run_definition AS own CROSS JOIN job_run AS run WHERE own.id = run_row.definition
        AND (run.system, run.past, run.job, run.scheduler, run.client, run.last_seen) = (?1, 0, run_row.job, own.scheduler, own.client, ?3))))",
      system.id, present_from.seconds(), as_of);
}

std::string recent_rows(std::string_view table, const StoredSystem& system) {
  return fmt::format("{} WHERE system = {} AND past = {}", table, system.id, recent);
}

JobStatus status_named(std::string_view id) {
  return id == id_of(JobStatus::finished) ? JobStatus::finished
                                          : find_job_status(id).value_or(JobStatus::unknown);
}

void set_flags(std::int64_t flags, JobRun& run) {
  run.coarse = (flags & 1) != 0;
  run.counted = (flags & 2) != 0;
  run.log_in_table = (flags & 4) != 0;
  run.clock_ambiguous = (flags & 8) != 0;
}

UtcTime runs_present_from(const HistoryStore& store, const StoredSystem& system) {
  return store.time("SELECT jobs_seen FROM system WHERE id = ?", system.id);
}

std::int64_t ended_runs_present(const HistoryStore& store, const StoredSystem& system) {
  return store.number(
      "SELECT sum(runs) FROM run_row WHERE system = ? AND past = 0 AND stage = 4 AND last_seen >= ?",
      system.id, runs_present_from(store, system).seconds());
}

UtcTime latest_job_end(const HistoryStore& store, const StoredSystem& system) {
  return store.time("SELECT max(min(ended, last_seen)) FROM run_row WHERE system = ? AND past = 0",
                    system.id);
}

}  // namespace basiscope
