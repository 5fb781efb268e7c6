#include "history/recent_runs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "history/past_runs.hpp"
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

constexpr std::string_view without_start =
    "run_row INDEXED BY run_without_start WHERE system = ? AND started = 0";

}  // namespace

RunsKept runs_kept(const HistoryStore& store, const StoredSystem& system) {
  Query noted(
      store,
      "SELECT started_runs, server_id, precisions FROM system WHERE id = ? AND started_runs IS NOT NULL");
  if (!noted.with(system.id).next()) return RecentRuns(store, system).kept();
  return {noted.number(0), std::string(noted.text(1)), static_cast<std::uint64_t>(noted.number(2))};
}

std::int64_t count_runs(const HistoryStore& store, const StoredSystem& system) {
  return runs_kept(store, system).started +
         store.number(fmt::format("SELECT sum(runs) FROM {}", without_start), system.id);
}

RecentRuns::RecentRuns(const HistoryStore& store, const StoredSystem& system)
    : store_(store),
      system_(system),
      kept_{store.number("SELECT past_runs FROM system WHERE id = ?", system.id)} {
  auto job = by_job_.end();
  std::unordered_map<std::int64_t, std::int64_t> latest_by_definition;
  const auto take = [&](const ScannedRow& row) {
    if (job == by_job_.end() || job->first != row.text(8))
      job = by_job_.try_emplace(by_job_.end(), std::string(row.text(8)));
    JobRun run{
        .count = JobCount::parse(row.text(1)).value_or(JobCount()), .start = row.time(2), .end = row.time(5)};
    set_flags(row.number(6), run);
    const std::int64_t start = row.number(2);
    job->second.push_back({row.number(5), run.count, start, row.number(3), row.number(0),
                           status_named(row.text(4)), run.is_exact()});
    kept_.precisions.set(static_cast<std::size_t>(precision_of(run)));
    kept_.started += start != 0 ? row.number(7) : 0;
    std::int64_t& latest = latest_by_definition[row.number(9)];
    latest = std::max(latest, start);
  };
  store.scan("last_seen, job_count, started, twin, status, ended, flags, runs, job, definition",
             recent_rows("run_row", system), take);
  std::pair<std::int64_t, std::string> latest;
  Query servers(store, "SELECT id, server FROM run_definition WHERE system = ?");
  for (servers.with(system.id); servers.next();) {
    const std::pair its(latest_by_definition[servers.number(0)], system_of(servers.text(1)));
    if (its.first > 0 && !its.second.empty()) latest = std::max(latest, its);
  }
  kept_.system_id = latest.second;
}

void RecentRuns::note_kept() const {
  store_.run("UPDATE system SET (started_runs, server_id, precisions) = (?, ?, ?) WHERE id = ?",
             kept_.started, kept_.system_id, static_cast<std::int64_t>(kept_.precisions.to_ulong()),
             system_.id);
}

void RecentRuns::make_room_for_steps(UtcTime time) const {
  Query move(store_,
             "UPDATE OR IGNORE job_step SET past = ? WHERE system = ? AND past = 0 AND job = ? AND job_count "
             "= ? AND last_seen <= ?");
  for (const auto& [job, runs] : by_job_) {
    for (auto first = runs.begin(); first != runs.end();) {
      const auto end =
          std::find_if(first, runs.end(), [&](const Run& run) { return run.count != first->count; });
      const Run* earlier = nullptr;
      bool has_come_again = false;
      for (const Run& run : std::span(std::exchange(first, end), end)) {
        has_come_again = has_come_again || (run.count && run.last_seen == time.seconds());
        if (run.last_seen < time.seconds() && run.is_exact && run.start >= one_day) earlier = &run;
      }
      if (has_come_again && earlier != nullptr)
        move.with(earlier->start / one_day, system_.id, job, earlier->count.text(), earlier->last_seen)
            .next();
    }
  }
}

void RecentRuns::confirm(const Entry& entry, UtcTime as_of) {
  // Without OR FAIL, SQLite would journal each statement.
  Query update(
      store_,
      R"(UPDATE OR FAIL run_row SET last_seen = ?4 WHERE system = ?1 AND past = 0 AND job = ?2 AND status = ?3 AND last_seen < ?4
      AND (coalesce(ended, 0), job_count, started, twin) >= (?5, ?6, ?7, ?8))");
  const auto ends_earlier = [](const Run& a, const Run& b) {
    return std::tie(a.end, a.count, a.start, a.twin) < std::tie(b.end, b.count, b.start, b.twin);
  };
  Query counts(store_, "SELECT job, status, runs FROM run_count WHERE entry = ? AND runs > 0");
  for (counts.with(entry.id); counts.next();) {
    const auto job = by_job_.find(counts.text(0));
    if (job == by_job_.end()) continue;
    const auto end = job->second.end();
    const auto of_status = std::partition(
        job->second.begin(), end,
        [status = status_named(counts.text(1))](const Run& run) { return run.status != status; });
    if (of_status == end) continue;
    const auto first = end - std::min<std::int64_t>(end - of_status, counts.number(2));
    std::nth_element(of_status, first, end, ends_earlier);
    update
        .with(system_.id, job->first, counts.text(1), as_of, first->end, first->count.text(), first->start,
              first->twin)
        .next();
    for (Run& run : std::span(first, end)) run.last_seen = std::max(run.last_seen, as_of.seconds());
  }
}

void RecentRuns::retire(UtcTime time) const {
  // A run that waits shows that its job is alive. Some may have been withdrawn since the keys were read.
  std::map<std::string, std::size_t, std::less<>> waiting;
  Query query(store_, fmt::format("SELECT job FROM {}", without_start));
  for (query.with(system_.id); query.next();) ++waiting[std::string(query.text(0))];
  std::vector<std::int64_t> starts;
  const auto add_starts = [&](const std::string& job, const std::vector<Run>& runs) {
    for (const Run& run : runs) {
      if (run.start > 0) starts.push_back(run.start);
    }
    if (const auto its = waiting.find(job); its != waiting.end())
      starts.insert(starts.end(), its->second, time.seconds());
  };
  for (const auto& [job, runs] : by_job_) add_starts(job, runs);
  const std::int64_t horizon = std::min((time - recent_time).seconds(), start_of_latest(starts, recent_runs));
  const std::int64_t present_from = runs_present_from(store_, system_).seconds();
  RunMover mover(store_, system_);
  for (const auto& [job, runs] : by_job_) {
    starts.clear();
    add_starts(job, runs);
    if (starts.empty()) continue;
    const bool has_gone = time - UtcTime(*std::max_element(starts.begin(), starts.end())) > longest_rest;
    const std::int64_t before =
        has_gone ? horizon : std::min(horizon, start_of_latest(starts, recent_runs_of_a_job));
    for (const Run& run : runs) {
      if (run.is_exact && has_ended(run.status) && run.start >= one_day && run.start < before &&
          run.last_seen < present_from)
        mover.retire(job, run.count, UtcTime(run.start), run.twin);
    }
  }
  mover.move();
}

}  // namespace basiscope
