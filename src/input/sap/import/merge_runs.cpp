#include "sap/import/merge.hpp"

#include <numeric>

#include "util/parallel.hpp"

namespace basiscope {
namespace {

using Runs = std::span<JobRun>;

/// A counting sort that swaps each run straight into its name's range.
std::vector<Runs> group_by_name(std::vector<JobRun>& runs, std::size_t names) {
  std::vector<std::size_t> next(names + 1);
  bool grouped = true;
  Name previous = Name::none;
  for (const JobRun& run : runs) {
    ++next[index_of(run.name) + 1];
    grouped = grouped && previous <= run.name;
    previous = run.name;
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<std::pair<std::size_t, Runs>> ranges;
  for (std::size_t name = 0; name < names; ++name) {
    if (next[name] < next[name + 1])
      ranges.emplace_back(name, Runs(&runs[next[name]], next[name + 1] - next[name]));
  }
  std::vector<Runs> groups;
  groups.reserve(ranges.size());
  for (const auto& [name, range] : ranges) {
    groups.push_back(range);
    const auto end = static_cast<std::size_t>(range.data() - runs.data()) + range.size();
    while (!grouped && next[name] < end) {
      JobRun& run = runs[next[name]];
      std::swap(run, runs[next[index_of(run.name)]++]);
    }
  }
  return groups;
}

/// A row that was merged into another has no weight.
void absorb(JobRun& kept, JobRun& dropped) {
  if (!kept.planned) kept.planned = dropped.planned;
  if (kept.log_key() == 0) kept.weight = RunWeight(kept.weight, dropped.log_key());
  kept.deleted = kept.deleted && dropped.deleted;
  dropped.weight = RunWeight(0);
}

void take_later_state(JobRun& kept, JobRun& dropped) {
  if (dropped.status > kept.status) {
    kept.status = dropped.status;
    kept.end = dropped.end;
  }
  absorb(kept, dropped);
}

/// A job count can come again once its first run is deleted. Less than a day apart may be a time zone, or a
/// date without its time.
bool are_two_runs(const JobRun& a, const JobRun& b, const Snapshot& snapshot) {
  // One export shows a run once, so there another start means that the name or count was cut short.
  if (a.start && b.start && a.start != b.start && a.coarse == b.coarse &&
      snapshot.input_of(a) == snapshot.input_of(b))
    return true;
  if ((a.deleted && !b.start) || (b.deleted && !a.start)) return true;
  return a.start && b.start &&
         std::abs(a.start - b.start) >= one_day - (a.coarse || b.coarse ? 0 : 9 * one_hour);
}

void merge_by_count(Runs runs, const Snapshot& snapshot) {
  const auto out_of_order = [](const JobRun& a, const JobRun& b) { return a.count >= b.count; };
  if (std::adjacent_find(runs.begin(), runs.end(), out_of_order) == runs.end()) return;
  const auto recency = [&](const JobRun& run) {
    const InputFile& input = snapshot.inputs[snapshot.input_of(run)];
    // A job goes back and forth between the statuses before its start, so there the later export decides.
    const JobStatus stage =
        run.status > JobStatus::unknown && run.status < JobStatus::ready ? JobStatus::scheduled : run.status;
    return std::tuple(stage, !run.coarse, run.end, input.fields.size(), input.exported,
                      snapshot.input_of(run), run.status, run.start);
  };
  std::sort(runs.begin(), runs.end(), [&](const JobRun& a, const JobRun& b) {
    return a.count != b.count ? a.count < b.count : a.count && recency(a) < recency(b);
  });
  for (std::size_t i = 0; i + 1 < runs.size(); ++i) {
    constexpr std::size_t most_tried = 8;
    for (JobRun& later : runs.subspan(i + 1, std::min(most_tried, runs.size() - i - 1))) {
      if (runs[i].weight > 0 && later.count && later.count == runs[i].count &&
          !are_two_runs(runs[i], later, snapshot))
        absorb(later, runs[i]);
    }
  }
}

bool may_be_of_one_job(const JobRun& a, const JobRun& b, const Snapshot& snapshot) {
  const auto agree = [](Name one, Name other) {
    return one == other || one == Name::none || other == Name::none;
  };
  const JobDefinition& its = snapshot.definition(a);
  const JobDefinition& others = snapshot.definition(b);
  return agree(its.scheduler, others.scheduler) && agree(its.client, others.client);
}

/// Whether rows of two lists show one run, of which the first may be the later or the earlier state.
bool are_one_listed_run(const JobRun& a, const JobRun& b, const Snapshot& snapshot) {
  const bool is_same_state = a.status == b.status && a.end == b.end && (a.start || a.planned == b.planned);
  return may_be_of_one_job(a, b, snapshot) &&
         (is_same_state || (a.start && (a.status == JobStatus::running || b.status == JobStatus::running)));
}

/// Distinct jobs can give identical rows, so a row is merged only with one of another list, and with each
/// list once.
void merge_overlapping_lists(const std::vector<JobRun*>& rows, const Snapshot& snapshot) {
  for (auto kept = rows.begin(); kept != rows.end(); ++kept) {
    std::uint32_t last_list = snapshot.input_of(**kept);
    const auto other_lists = std::partition_point(
        kept, rows.end(), [&](const JobRun* row) { return snapshot.input_of(*row) == last_list; });
    for (JobRun* row : std::span(other_lists, rows.end())) {
      if ((*kept)->weight == 0 || row->weight == 0 || snapshot.input_of(*row) == last_list ||
          !are_one_listed_run(**kept, *row, snapshot))
        continue;
      last_list = snapshot.input_of(*row);
      take_later_state(**kept, *row);
    }
  }
}

/// `runs` have one start time, or none, and are in the order of their files.
void merge_listed(Runs runs, const Snapshot& snapshot) {
  std::vector<JobRun*> keyed;
  std::vector<JobRun*> listed;
  for (JobRun& run : runs) {
    if (run.weight > 0 && !run.counted) (run.count ? keyed : listed).push_back(&run);
  }
  merge_overlapping_lists(listed, snapshot);
  for (JobRun* row : listed) {
    const auto match = std::find_if(keyed.rbegin(), keyed.rend(), [&](const JobRun* run) {
      return run->status == row->status ||
             (row->start && (row->status == JobStatus::running || run->status == JobStatus::running));
    });
    if (row->weight == 0 || match == keyed.rend()) continue;
    take_later_state(**match, *row);
    keyed.erase(std::next(match).base());
  }
}

/// One file shows a run once, and so does a history.
bool are_settled(const JobRun& a, const JobRun& b, const Snapshot& snapshot) {
  const InputFile& one = snapshot.inputs[snapshot.input_of(a)];
  const InputFile& other = snapshot.inputs[snapshot.input_of(b)];
  return &one == &other || (one.is_from_history() && other.is_from_history());
}

/// A row that has only the day of its start gives way to one of another file that has the time too. `runs`
/// are in the order of their starts.
void merge_days_into_times(Runs runs, const Snapshot& snapshot) {
  std::vector<bool> is_taken(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    JobRun& vague = runs[i];
    if (!vague.coarse || vague.counted || !vague.start) continue;
    const std::int64_t day = snapshot.local(vague.start).day();
    for (std::size_t k = i + 1;
         vague.weight > 0 && k < runs.size() && snapshot.local(runs[k].start).day() == day; ++k) {
      JobRun& exact = runs[k];
      if (is_taken[k] || !exact.is_exact() || exact.weight == 0 || (exact.count && vague.count) ||
          exact.status != vague.status || are_settled(exact, vague, snapshot) ||
          !may_be_of_one_job(exact, vague, snapshot))
        continue;
      is_taken[k] = true;
      vague.planned = {};
      absorb(exact, vague);
    }
  }
}

void merge_lists(Runs runs, const Snapshot& snapshot) {
  if (std::all_of(runs.begin(), runs.end(), [](const JobRun& run) { return run.count || run.counted; }))
    return;
  std::sort(runs.begin(), runs.end(), [&](const JobRun& a, const JobRun& b) {
    return std::tuple(a.start, snapshot.input_of(a), a.end, a.count) <
           std::tuple(b.start, snapshot.input_of(b), b.end, b.count);
  });
  for (auto first = runs.begin(); first != runs.end();) {
    const auto last =
        std::find_if(first, runs.end(), [&](const JobRun& run) { return run.start != first->start; });
    if (last - first > 1) merge_listed({first, last}, snapshot);
    first = last;
  }
  if (std::ranges::any_of(runs, &JobRun::is_exact)) merge_days_into_times(runs, snapshot);
}

/// Drops the merged rows, orders the rest, and returns them.
Runs order_by_time(Runs runs, const Snapshot& snapshot) {
  runs = {runs.begin(),
          std::remove_if(runs.begin(), runs.end(), [](const JobRun& run) { return run.weight == 0; })};
  for (JobRun& run : runs) {
    if (run.planned || !is_pending(run.status)) continue;
    for (const QueuedJob& queued : records_of(snapshot.time_queue, run.key())) run.planned = queued.planned;
  }
  const auto earlier = [](const JobRun& a, const JobRun& b) {
    return a.when() != b.when() ? a.when() < b.when()
                                : std::tuple(a.end, a.count, a.status) < std::tuple(b.end, b.count, b.status);
  };
  if (!std::is_sorted(runs.begin(), runs.end(), earlier)) std::sort(runs.begin(), runs.end(), earlier);
  return runs;
}

}  // namespace

void merge_runs(Snapshot& snapshot, unsigned threads) {
  std::vector<Runs> groups = group_by_name(snapshot.runs, snapshot.names.size());
  parallel_for(groups.size(), threads, [&](std::size_t i) {
    merge_by_count(groups[i], snapshot);
    merge_lists(groups[i], snapshot);
    groups[i] = order_by_time(groups[i], snapshot);
  });

  JobRun* end = snapshot.runs.data();
  snapshot.jobs.clear();
  snapshot.jobs.reserve(groups.size());
  for (const Runs group : groups) {
    if (group.data() != end) std::copy(group.begin(), group.end(), end);
    snapshot.jobs.emplace_back(end, group.size());
    end += group.size();
  }
  const std::ptrdiff_t kept = end - snapshot.runs.data();
  snapshot.merged_rows[TableId::jobs] += std::ssize(snapshot.runs) - kept;
  snapshot.runs.resize(static_cast<std::size_t>(kept));
}

}  // namespace basiscope
