#include "history/recent_runs.hpp"

#include <algorithm>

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

/// The earliest of so many latest values. There must be at least so many.
template <class Value>
Value first_of_latest(std::vector<Value>& values, std::size_t count) {
  const auto first = values.end() - static_cast<std::ptrdiff_t>(count);
  std::nth_element(values.begin(), first, values.end());
  return *first;
}

/// The start from which on there are so many runs. 0 if there are no more than that.
std::int64_t start_of_latest(std::vector<std::int64_t>& starts, std::size_t runs) {
  return starts.size() <= runs ? 0 : first_of_latest(starts, runs);
}

}  // namespace

RecentRuns::RecentRuns(const HistoryStore& store, const StoredSystem& system)
    : store_(store), system_(system) {
  auto job = by_job_.end();
  store.scan("ended, job_count, started, twin, status, job", recent_rows("job_run", system),
             [&](const ScannedRow& row) {
               if (job == by_job_.end() || job->first != row.text(5))
                 job = by_job_.try_emplace(by_job_.end(), std::string(row.text(5)));
               job->second.push_back({row.number(0), JobCount::parse(row.text(1)).value_or(JobCount()),
                                      row.number(2), row.number(3), status_named(row.text(4))});
             });
}

void RecentRuns::confirm(const Entry& entry, UtcTime as_of) const {
  // Without OR FAIL, SQLite would journal each statement.
  Query update(
      store_,
      R"(UPDATE OR FAIL job_run SET last_seen = ?4 WHERE system = ?1 AND past = 0 AND job = ?2 AND status = ?3 AND last_seen < ?4
      AND (coalesce(ended, 0), job_count, started, twin) >= (?5, ?6, ?7, ?8))");
  Query counts(store_, "SELECT job, status, runs FROM run_count WHERE entry = ? AND runs > 0");
  for (counts.with(entry.id); counts.next();) {
    const auto job = by_job_.find(counts.text(0));
    if (job == by_job_.end()) continue;
    std::vector<Key> runs = job->second;
    std::erase_if(runs,
                  [status = status_named(counts.text(1))](const Key& run) { return run.status != status; });
    if (runs.empty()) continue;
    const Key first =
        first_of_latest(runs, std::min(runs.size(), static_cast<std::size_t>(counts.number(2))));
    update
        .with(system_.id, job->first, counts.text(1), as_of, first.end, first.count.text(), first.start,
              first.twin)
        .next();
  }
}

void RecentRuns::retire(UtcTime time) const {
  const auto add_starts = [&](const std::vector<Key>& runs, std::vector<std::int64_t>& starts) {
    // A run that waits shows that its job is alive.
    for (const Key& run : runs) starts.push_back(run.start > 0 ? run.start : time.seconds());
  };
  std::vector<std::int64_t> starts;
  for (const auto& [name, runs] : by_job_) add_starts(runs, starts);
  const std::int64_t horizon = std::min((time - recent_time).seconds(), start_of_latest(starts, recent_runs));
  const std::int64_t present_from = runs_present_from(store_, system_).seconds();
  Query retire(
      store_,
      R"(UPDATE job_run SET past = started / 86400 WHERE system = ? AND past = 0 AND job = ? AND started >= 86400
      AND started < ? AND stage = 4 AND flags & 3 = 0 AND last_seen < ?)");
  for (const auto& [name, runs] : by_job_) {
    starts.clear();
    add_starts(runs, starts);
    const auto [first, last] = std::minmax_element(starts.begin(), starts.end());
    if (*first >= horizon) continue;
    const bool has_gone = time - UtcTime(*last) > longest_rest;
    const std::int64_t before =
        has_gone ? horizon : std::min(horizon, start_of_latest(starts, recent_runs_of_a_job));
    if (before > 0) retire.with(system_.id, name, before, present_from).next();
  }
}

}  // namespace basiscope
