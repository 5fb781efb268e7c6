#include "schedule/work_keys.hpp"

#include <algorithm>

#include "sap/housekeeping_programs.hpp"
#include "schedule/chains.hpp"
#include "schedule/job_group.hpp"

namespace basiscope {
namespace {

/// Lately it had more periodic runs than one schedule can make, or it has several that are released.
bool has_several_schedules(std::span<const JobRun* const> runs, const Snapshot& data) {
  constexpr std::size_t latest = 2000;
  UtcTime first;
  UtcTime last;
  Seconds covered = 0;
  Seconds longest = 0;
  int released = 0;
  for (auto each = runs.rbegin();
       each != runs.rend() && static_cast<std::size_t>(each - runs.rbegin()) < latest; ++each) {
    const JobRun& run = **each;
    const Seconds period = data.definition(run).period;
    if (period == 0 || !slot_of(run)) continue;
    if (run.status == JobStatus::released && ++released > 1) return true;
    if (!run.start) continue;
    if (last && last - slot_of(run) > std::max(2 * one_week, 3 * period)) break;
    first = slot_of(run);
    last = std::max(last, first);
    covered += period;
    longest = std::max(longest, period);
  }
  return covered > (last - first) * 21 / 20 + longest * 3 / 2;
}

/// The runs of one period that are planned for the same time.
struct Lane {
  Seconds period = 0;
  /// Where in its period it starts.
  Seconds phase = 0;
  std::vector<std::size_t> runs;
  Interval time{UtcTime::max(), {}};
  /// It has a run that is released or cancelled, and so is no stray start.
  bool matters = false;

  void add(std::size_t index, const JobRun& run) {
    runs.push_back(index);
    time = {std::min(time.from, slot_of(run)), std::max(time.to, slot_of(run))};
    matters = matters || run.status != JobStatus::finished;
  }
};

std::vector<Lane> lanes_of(std::span<const JobRun* const> runs, const Snapshot& data) {
  // The scheduler looks for due jobs once a minute, so a start shows its planned time only roughly.
  const Seconds tolerance = runs.back()->planned ? 0 : 2 * one_minute;
  std::vector<std::tuple<Seconds, Seconds, std::size_t>> phases;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const JobDefinition& job = data.definition(*runs[i]);
    if (job.period == 0 || !slot_of(*runs[i])) continue;
    // Months and calendars move the day, and keep the time.
    const bool keeps_its_day =
        job.period < one_day || (job.calendar == Name::none && job.period % one_month != 0);
    phases.emplace_back(job.period,
                        data.local(slot_of(*runs[i])).seconds() % (keeps_its_day ? job.period : one_day), i);
  }
  std::sort(phases.begin(), phases.end());
  std::vector<Lane> lanes;
  Seconds previous = 0;
  for (const auto& [period, phase, index] : phases) {
    if (lanes.empty() || lanes.back().period != period || phase - previous > tolerance)
      lanes.push_back({period, phase});
    lanes.back().add(index, *runs[index]);
    previous = phase;
  }
  return lanes;
}

/// A time that does not recur is that of late starts, as after a downtime. They join the schedule before them
/// on the clock.
void join_strays(std::vector<Lane>& lanes, std::span<const JobRun* const> runs) {
  const auto strays = std::stable_partition(lanes.begin(), lanes.end(), [](const Lane& lane) {
    return lane.matters || (lane.runs.size() >= 3 && lane.time.to - lane.time.from > lane.period * 3 / 2);
  });
  for (auto stray = strays; stray != lanes.end(); ++stray) {
    const auto lead = [&](const Lane& lane) {
      return std::tuple(lane.period == stray->period, lane.phase < stray->phase, lane.phase);
    };
    const auto before = std::max_element(lanes.begin(), strays,
                                         [&](const Lane& a, const Lane& b) { return lead(a) < lead(b); });
    if (before == strays || before->period != stray->period) continue;
    for (const std::size_t index : std::exchange(stray->runs, {})) before->add(index, *runs[index]);
  }
  std::erase_if(lanes, [](const Lane& lane) { return lane.runs.empty(); });
}

WorkKey combined(WorkKey key, std::uint64_t more) {
  return (key * 0x9E3779B97F4A7C15U + more) * 0xBF58476D1CE4E5B9U | 1U;
}

}  // namespace

std::vector<WorkKey> schedule_keys(std::span<const JobRun* const> runs, const Snapshot& data) {
  constexpr Seconds long_weekend = 4 * one_day;
  if (!has_several_schedules(runs, data)) return {};
  std::vector<Lane> lanes = lanes_of(runs, data);
  join_strays(lanes, runs);
  std::stable_sort(lanes.begin(), lanes.end(),
                   [](const Lane& a, const Lane& b) { return a.time.from < b.time.from; });
  std::vector<WorkKey> keys(runs.size());
  std::multimap<UtcTime, WorkKey> by_end;
  for (WorkKey count = 0; const Lane& lane : lanes) {
    // A schedule that begins as another has ended is the same one, moved. The export's own start shows no
    // beginning.
    const auto later = by_end.lower_bound(lane.time.from);
    const bool goes_on = later != by_end.begin() && lane.time.from - lanes.front().time.from > lane.period &&
                         lane.time.from - std::prev(later)->first <= lane.period + long_weekend &&
                         std::prev(later)->first <= data.last_job_activity;
    const WorkKey key = goes_on ? by_end.extract(std::prev(later)).mapped() : ++count;
    by_end.emplace(lane.time.to, key);
    for (const std::size_t index : lane.runs) keys[index] = key;
  }
  return by_end.size() > 1 ? keys : std::vector<WorkKey>();
}

StepKeys::StepKeys(const Facts& facts) {
  const Snapshot& data = facts.data;
  const Chains& chains = facts.get<Chains>();
  for (const auto& [run, parameter] : chains.parameters()) (*this)[run] = combined(1, index_of(parameter));

  std::set<Name> split;
  std::unordered_map<const JobRun*, WorkKey> schedules;
  const auto schedule_of = [&](const JobRun& first) {
    if (split.insert(first.name).second) {
      std::map<Name, std::vector<const JobRun*>> by_client;
      for (const JobRun& run : data.runs_of(first.name))
        by_client[data.definition(run).client].push_back(&run);
      for (const auto& [client, runs] : by_client) {
        for (std::size_t i = 0; const WorkKey key : schedule_keys(runs, data)) schedules[runs[i++]] = key;
      }
    }
    return schedules.contains(&first) ? schedules.at(&first) : 0;
  };
  const JobRun* previous = nullptr;
  for (const Chains::Link link : chains.links()) {
    if (std::exchange(previous, link.from) == link.from || chains.predecessor_of(*link.from) != nullptr)
      continue;
    const WorkKey of_first = contains(link.from) ? at(link.from) : schedule_of(*link.from);
    for (const JobRun* run : chains.after(*link.from)) {
      const JobRun* const before = chains.predecessor_of(*run);
      try_emplace(run,
                  combined(before == link.from ? of_first : at(before), hash_text(job_label(*before, data))));
    }
  }
}

}  // namespace basiscope
