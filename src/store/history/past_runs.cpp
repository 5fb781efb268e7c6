#include "history/past_runs.hpp"

#include <fmt/core.h>

namespace basiscope {
namespace {

/// `was` and `goes` are values of the column `past`.
const HistoryStore& with_empty_list(const HistoryStore& store) {
  store.run_script(
      R"(CREATE TEMP TABLE IF NOT EXISTS moving (was INTEGER, goes INTEGER, job TEXT, job_count TEXT, started INTEGER, twin INTEGER,
      PRIMARY KEY (was, goes, job, job_count, started, twin)) WITHOUT ROWID; DELETE FROM moving)");
  return store;
}

}  // namespace

RunMover::RunMover(const HistoryStore& store, const StoredSystem& system)
    : store_(with_empty_list(store)),
      system_(system),
      insert_(store, "INSERT INTO moving VALUES (0, ?, ?, ?, ?, ?)") {}

void RunMover::retire(std::string_view job, JobCount count, UtcTime start, std::int64_t twin) {
  insert_.with(start.day(), job, count.text(), start, twin).next();
}

void RunMover::recall(const Snapshot& exports) {
  const UtcTime end = end_of_past(store_, system_);
  // A count has only the local day, of its start or of its end.
  Query recall(store_,
               R"(INSERT OR IGNORE INTO moving SELECT past, 0, job, job_count, started, twin FROM run_row
      WHERE system = ?1 AND past IN (?2 - 1, ?2, ?2 + 1) AND job = ?3 AND (?4 = '' OR job_count IN (?4, '')))");
  for (const JobRun& run : exports.runs) {
    if (const UtcTime time = run.start ? run.start : run.end; end && time.day() > 1 && time < end + one_day)
      recall.with(system_.id, time.day(), exports.names[run.name], run.count.text()).next();
  }
}

void RunMover::move() const {
  // Without OR FAIL, SQLite would journal each statement.
  Query runs(
      store_,
      R"(UPDATE OR FAIL run_row SET past = ?3 WHERE system = ?1 AND past = ?2 AND (job, job_count, started, twin) IN
      (SELECT job, job_count, started, twin FROM moving WHERE was = ?2 AND goes = ?3))");
  // A job count comes again, and so its steps stay while another run has it.
  Query staying(store_, R"(DELETE FROM moving WHERE was = ?2 AND goes = ?3 AND (job_count = '' OR EXISTS
      (SELECT 1 FROM run_row AS run WHERE (run.system, run.past, run.job, run.job_count) = (?1, ?2, moving.job, moving.job_count))))");
  Query steps(
      store_,
      R"(UPDATE OR IGNORE job_step SET past = ?3 WHERE system = ?1 AND past = ?2 AND (job, job_count) IN
      (SELECT job, job_count FROM moving WHERE was = ?2 AND goes = ?3))");
  // There are far fewer links than runs.
  Query links(store_, R"(UPDATE OR IGNORE job_link SET past = ?3 WHERE system = ?1 AND past = ?2 AND EXISTS
      (SELECT 1 FROM moving WHERE (was, goes, job, job_count) = (?2, ?3, job_link.job, job_link.job_count)))");
  // One of `was` and `goes` is 0, so their sum is the day of the past. Its runs are counted before and after.
  Query count(
      store_,
      R"(UPDATE system SET past_runs = past_runs + ?3 * (SELECT coalesce(sum(runs), 0) FROM run_row WHERE system = ?1 AND past = ?2),
      started_runs = NULL WHERE id = ?1)");
  std::vector<std::pair<std::int64_t, std::int64_t>> ways;
  for (Query query(store_, "SELECT DISTINCT was, goes FROM moving ORDER BY was, goes"); query.next();)
    ways.emplace_back(query.number(0), query.number(1));
  for (const auto& [was, goes] : ways) {
    count.with(system_.id, was + goes, -1).next();
    for (Query* const update : {&runs, &staying, &steps, &links}) update->with(system_.id, was, goes).next();
    count.with(system_.id, was + goes, 1).next();
  }
}

void recount_runs(const HistoryStore& store, const StoredSystem& system) {
  store.run(
      R"(UPDATE system SET past_runs = (SELECT total(runs) FROM run_row WHERE system = ?1 AND past > 0), started_runs = NULL
      WHERE id = ?1)",
      system.id);
}

UtcTime end_of_past(const HistoryStore& store, const StoredSystem& system) {
  const std::int64_t day = store.number("SELECT max(past) FROM run_row WHERE system = ?", system.id);
  return day > 0 ? UtcTime((day + 1) * one_day) : UtcTime();
}

}  // namespace basiscope
