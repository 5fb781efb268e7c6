#include "history/known_runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "history/runs.hpp"

namespace basiscope {

Precision precision_of(const JobRun& run) {
  if (run.counted) return run.start || run.end ? Precision::dated_count : Precision::undated_count;
  return run.coarse ? Precision::day_alone : run.count ? Precision::keyed : Precision::listed;
}

bool may_overlap_in_other_forms(Precisions stored, const Snapshot& exports) {
  Precisions all = stored;
  for (const JobRun& run : exports.runs) all.set(static_cast<std::size_t>(precision_of(run)));
  const bool has_counts = all[static_cast<std::size_t>(Precision::undated_count)] ||
                          all[static_cast<std::size_t>(Precision::dated_count)];
  return !exports.runs.empty() && (all.count() > 1 || has_counts);
}

KnownRuns::KnownRuns(const HistoryStore& store, const StoredSystem& system, std::string_view job,
                     UtcTime as_of)
    : store_(store),
      system_(system),
      job_(job),
      as_of_(as_of),
      present_since_(runs_present_from(store, system)) {
  Query query(store,
              "SELECT job_count, started, ended, runs, status, flags, twin, last_seen FROM run_row WHERE "
              "system = ? AND past = 0 AND job = ? ORDER BY last_seen DESC, max(started, coalesce(ended, 0)) "
              "DESC, twin");
  for (query.with(system.id, job); query.next();) {
    JobRun run{.count = JobCount::parse(query.text(0)).value_or(JobCount()),
               .start = query.time(1),
               .end = query.time(2),
               .weight = RunWeight(query.number(3)),
               .status = status_named(query.text(4))};
    set_flags(query.number(5), run);
    rows_.push_back({.run = run, .twin = query.number(6), .last_seen = query.time(7), .free = run.weight});
    last_twin_ = std::max(last_twin_, query.number(6));
  }
  for (Row& row : rows_) {
    if (row.run.is_exact()) exact_by_start_.emplace(row.run.start, &row);
    auto& by_day = row.run.is_exact() ? exact_by_day_ : vague_by_day_;
    by_day.emplace(day_of(row.run.start ? row.run.start : row.run.end), &row);
    if (row.run.start && row.run.end && day_of(row.run.start) != day_of(row.run.end))
      by_day.emplace(day_of(row.run.end), &row);
  }
}

std::vector<KnownRuns::Row*> KnownRuns::candidates_for(const JobRun& run) {
  std::vector<Row*> found;
  const auto add = [&](const auto& index, auto key) {
    for (auto [each, end] = index.equal_range(key); each != end; ++each) {
      if (each->second->free > 0 && may_be_same(run, *each->second)) found.push_back(each->second);
    }
  };
  if (precision_of(run) == Precision::undated_count) {
    for (Row& row : rows_) {
      if (row.free > 0 && may_be_same(run, row)) found.push_back(&row);
    }
    return found;
  }
  if (run.is_exact()) add(exact_by_start_, run.start);
  for (const std::int64_t day : std::set{day_of(run.start), day_of(run.end), std::int64_t{0}}) {
    if (!run.is_exact()) add(exact_by_day_, day);
    add(vague_by_day_, day);
  }
  // A row of its own form comes first, since that is the same row again. Then come the most precise.
  const auto rank = [&](const Row* row) {
    return std::pair(precision_of(row->run) == precision_of(run), precision_of(row->run));
  };
  std::stable_sort(found.begin(), found.end(), [&](const Row* a, const Row* b) { return rank(a) > rank(b); });
  return found;
}

bool KnownRuns::may_be_same(const JobRun& run, const Row& row) const {
  const JobRun& known = row.run;
  if (run.count && known.count && run.count != known.count) return false;
  // One start is one run, at whatever stage.
  if (run.is_exact() && known.is_exact() && run.start) return true;
  // What waited or ran at an earlier export need not be what does now.
  if (run.status != known.status || (!has_ended(run.status) && as_of_ > row.last_seen)) return false;
  if (run.start && known.start) return day_of(run.start) == day_of(known.start);
  if (run.end && known.end) return day_of(run.end) == day_of(known.end);
  if (precision_of(known) == Precision::undated_count && std::max(run.start, run.end) > row.last_seen)
    return false;
  // A count without dates is of the runs that the system had then.
  return precision_of(run) != Precision::undated_count ||
         (std::max(known.start, known.end) <= as_of_ && row.last_seen >= std::min(as_of_, present_since_));
}

KnownRuns::Rest KnownRuns::settle(const JobRun& run) {
  const Precision precision = precision_of(run);
  Rest rest{run, as_of_};
  std::int64_t open = run.weight;
  for (Row* row : candidates_for(run)) {
    const std::int64_t same = std::min(open, row->free);
    if (same == 0) continue;
    const Precision known = precision_of(row->run);
    open -= same;
    row->free -= same;
    // The key of the table finds the stored row, and updates it.
    if (!run.counted && known == precision) break;
    if (precision == Precision::listed && known == Precision::keyed && run.start) {
      rest.run.count = row->run.count;
      break;
    }
    row->has_changed = row->has_changed || precision > known || as_of_ > row->last_seen;
    if (precision > known || (same < row->run.weight && as_of_ > row->last_seen)) {
      row->run.weight = RunWeight(row->run.weight - same);
      rest.last_seen = std::max(rest.last_seen, row->last_seen);
    } else {
      rest.run.weight = RunWeight(rest.run.weight - same);
      row->last_seen = std::max(row->last_seen, as_of_);
    }
  }
  return rest;
}

void KnownRuns::save() const {
  constexpr const char* its_key =
      "WHERE (system, past, job, job_count, started, twin) = (?1, 0, ?2, ?3, ?4, ?5)";
  Query update(store_, fmt::format("UPDATE run_row SET runs = ?6, last_seen = ?7 {}", its_key));
  Query remove(store_, fmt::format("DELETE FROM run_row {}", its_key));
  for (const Row& row : rows_) {
    if (!row.has_changed) continue;
    if (row.run.weight == 0) {
      remove.with(system_.id, job_, row.run.count.text(), row.run.start.seconds(), row.twin).next();
    } else {
      update
          .with(system_.id, job_, row.run.count.text(), row.run.start.seconds(), row.twin,
                std::int64_t{row.run.weight}, row.last_seen)
          .next();
    }
  }
}

}  // namespace basiscope
