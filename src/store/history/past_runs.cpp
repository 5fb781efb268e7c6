#include "history/past_runs.hpp"

namespace basiscope {

void recall_runs(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports) {
  const UtcTime end = end_of_past(store, system);
  // A count has only the local day, of its start or of its end.
  Query recall(store,
               R"(UPDATE job_run SET past = 0 WHERE system = ?1 AND past IN (?2 - 1, ?2, ?2 + 1) AND job = ?3
      AND (?4 = '' OR job_count IN (?4, '')))");
  for (const JobRun& run : exports.runs) {
    if (const UtcTime time = run.start ? run.start : run.end; end && time.day() > 1 && time < end + one_day)
      recall.with(system.id, time.day(), exports.names[run.name], run.count.text()).next();
  }
}

void count_past_runs(const HistoryStore& store, const StoredSystem& system) {
  store.run(
      "UPDATE system SET past_runs = (SELECT total(runs) FROM job_run WHERE system = ?1 AND past > 0) WHERE "
      "id = ?1",
      system.id);
}

UtcTime end_of_past(const HistoryStore& store, const StoredSystem& system) {
  const std::int64_t day = store.number("SELECT max(past) FROM job_run WHERE system = ?", system.id);
  return day > 0 ? UtcTime((day + 1) * one_day) : UtcTime();
}

}  // namespace basiscope
