#include "history/past_runs.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "history/runs.hpp"

namespace basiscope {
namespace {

/// Two of each weekday show at which times a frequent job rests.
constexpr Seconds recent_time = 15 * one_day;
constexpr std::size_t recent_runs = 100'000;
/// Those of a daily job reach back over two month ends.
constexpr std::size_t recent_runs_of_a_job = 64;
/// A job that runs each quarter is still known.
constexpr Seconds longest_rest = 100 * one_day;

/// The start from which on there are so many runs. 0 if there are no more than that.
std::int64_t start_of_latest(std::vector<std::int64_t>& starts, std::size_t runs) {
  if (starts.size() <= runs) return 0;
  const auto first = starts.end() - static_cast<std::ptrdiff_t>(runs);
  std::nth_element(starts.begin(), first, starts.end());
  return *first;
}

}  // namespace

void retire_runs(const HistoryStore& store, const StoredSystem& system, UtcTime time) {
  std::map<std::string, std::vector<std::int64_t>, std::less<>> by_job;
  std::vector<std::int64_t> all;
  Query runs(store, "SELECT job, started FROM job_run WHERE system = ? AND past = 0");
  auto job = by_job.end();
  for (runs.with(system.id); runs.next();) {
    if (job == by_job.end() || job->first != runs.text(0))
      job = by_job.try_emplace(by_job.end(), std::string(runs.text(0)));
    // A run that waits shows that its job is alive.
    job->second.push_back(all.emplace_back((runs.time(1) ? runs.time(1) : time).seconds()));
  }
  const std::int64_t horizon = std::min((time - recent_time).seconds(), start_of_latest(all, recent_runs));
  const std::int64_t present_from = runs_present_from(store, system).seconds();
  Query retire(
      store,
      R"(UPDATE job_run SET past = started / 86400 WHERE system = ? AND past = 0 AND job = ? AND started >= 86400
      AND started < ? AND stage = 4 AND flags & 3 = 0 AND last_seen < ?)");
  for (auto& [name, starts] : by_job) {
    const auto [first, last] = std::minmax_element(starts.begin(), starts.end());
    if (*first >= horizon) continue;
    const bool has_gone = time - UtcTime(*last) > longest_rest;
    const std::int64_t before =
        has_gone ? horizon : std::min(horizon, start_of_latest(starts, recent_runs_of_a_job));
    if (before > 0) retire.with(system.id, name, before, present_from).next();
  }
}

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
