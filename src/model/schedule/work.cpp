#include "schedule/work.hpp"

#include <algorithm>

#include "sap/clock_changes.hpp"
#include "schedule/chains.hpp"
#include "schedule/process_chains.hpp"
#include "schedule/work_keys.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

using RunsOfWork = std::vector<const JobRun*>;

bool is_cancelled(const JobRun* run) {
  return run->status == JobStatus::aborted;
}

/// A fact: by input, when it was exported, as its title or its runs show. Empty unless several have job runs.
std::vector<UtcTime> times_of_job_exports(const Facts& facts) {
  const Snapshot& data = facts.data;
  const auto has_runs = [](const InputFile& input) { return table_behind(input.table) == TableId::jobs; };
  if (std::count_if(data.inputs.begin(), data.inputs.end(), has_runs) < 2) return {};
  std::vector<UtcTime> times;
  for (const InputFile& input : data.inputs)
    times.push_back(!has_runs(input) || !input.exported
                        ? UtcTime()
                        : input.exported + (input.exported_exactly ? 0 : one_day));
  for (const JobRun& run : data.runs)
    times[data.input_of(run)] = std::max({times[data.input_of(run)], run.start, run.end});
  return times;
}

/// It was not yet due when its file was exported, and a later export shows the system since.
bool is_outdated(const JobRun& run, JobRuns of_its_name, const Facts& facts) {
  const std::vector<UtcTime>& times = facts.get<times_of_job_exports>();
  const UtcTime own = times.empty() ? UtcTime() : times[facts.data.input_of(run)];
  if (!own || own > run.planned + one_minute) return false;
  const UtcTime latest = *std::max_element(times.begin(), times.end());
  return (latest - own > one_sitting && latest > run.planned) ||
         std::any_of(&run, &of_its_name.back() + 1, [&](const JobRun& later) {
           return later.start && facts.data.input_of(later) != facts.data.input_of(run);
         });
}

/// Which of its daily times a start belongs to. Nothing for one between them, such as a repeat.
std::optional<Seconds> daily_time_of(const JobRun& run, const Habit& habit, const Snapshot& data) {
  for (const DailyTime& time : habit.times) {
    if (std::abs(clock_shift(time.at, data.local(slot_of(run)).time_of_day())) <=
        habit.scatter + 10 * one_minute)
      return time.at;
  }
  return std::nullopt;
}

bool runs_several_times_a_day(std::span<const Interval> runs, const Snapshot& data) {
  std::map<std::int64_t, std::int64_t> by_day;
  for (const Interval run : runs) ++by_day[data.local(run.from).day()];
  Sample counts;
  for (const auto& [day, count] : by_day) counts.add(count);
  return counts.median() > 2;
}

/// By its latest runs. `has_key` says that all its runs are known to do the same.
void learn(Work& work, bool has_key, const Snapshot& data) {
  std::vector<Interval> latest;
  bool is_triggered = false;
  work.model = work.runs.back();
  for (auto each = work.runs.rbegin(); each != work.runs.rend() && latest.size() < runs_to_learn_from;
       ++each) {
    const JobRun& run = **each;
    const JobDefinition& definition = data.definition(run);
    // A job that has long been started in another way has lost its period.
    constexpr std::size_t most_by_hand = 100;
    if (definition.period > 0 && !is_triggered && latest.size() < most_by_hand) {
      work.habit = {JobKind::periodic, definition.period};
      work.model = &run;
      return;
    }
    is_triggered = is_triggered || definition.event != Name::none;
    if (const UtcTime slot = slot_of(run); slot && !may_come_twice(slot, data.zone))
      latest.push_back({slot, run.end});
  }
  std::sort(latest.begin(), latest.end(), [](Interval a, Interval b) { return a.from < b.from; });
  work.habit = learn_habit(latest, data);
  const bool keeps_a_step = work.habit.period > 0 && work.habit.times.empty();
  const bool has_rows = std::any_of(work.habit.times.begin(), work.habit.times.end(),
                                    [](DailyTime time) { return time.runs > 1; });
  work.is_mixed =
      !has_key && !keeps_a_step &&
      (has_rows || (work.habit.times.empty() && latest.size() > 2 && runs_several_times_a_day(latest, data)));
  if (is_triggered) work.habit.kind = JobKind::triggered;
}

/// The key of each run. Empty if none has one.
std::vector<WorkKey> keys_of(const RunsOfWork& runs, const Facts& facts) {
  std::vector<WorkKey> keys = schedule_keys(runs, facts.data);
  if (records_of(facts.data.job_links, runs.back()->name).empty()) return keys;
  const StepKeys& steps = facts.get<StepKeys>();
  keys.resize(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (const auto step = steps.find(runs[i]); step != steps.end()) keys[i] = step->second;
  }
  return keys;
}

/// Where starts by hand are as rare as cancellations, each repeats the run that was cancelled before it.
void add_repeats(const RunsOfWork& runs, std::vector<WorkKey>& keys, const Snapshot& data) {
  const auto is_by_hand = [&](std::size_t i) {
    return keys[i] == 0 && runs[i]->start && data.definition(*runs[i]).event == Name::none &&
           data.definition(*runs[i]).period == 0;
  };
  std::int64_t surplus = 0;
  for (std::size_t i = 0; i < runs.size(); ++i)
    surplus += (is_by_hand(i) ? 1 : 0) - (is_cancelled(runs[i]) ? 1 : 0);
  std::optional<std::size_t> cancelled;
  for (std::size_t i = 0; i < runs.size() && surplus <= 0; ++i) {
    if (cancelled && is_by_hand(i) && runs[i]->start - runs[*cancelled]->when() < one_day)
      keys[i] = keys[*cancelled];
    if (is_cancelled(runs[i])) cancelled = i;
  }
}

/// The runs of each key, in the order in which they begin. A run that still waits has no time, and does not
/// count for `time`.
struct KeyedRuns {
  WorkKey key = 0;
  RunsOfWork runs;
  Interval time;
};

std::vector<KeyedRuns> by_key(const RunsOfWork& runs, const std::vector<WorkKey>& keys) {
  std::vector<KeyedRuns> groups;
  std::unordered_map<WorkKey, std::size_t> places;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const auto [place, is_new] = places.try_emplace(keys[i], groups.size());
    if (is_new) groups.push_back({keys[i]});
    KeyedRuns& group = groups[place->second];
    group.runs.push_back(runs[i]);
    group.time = {group.time.from ? group.time.from : runs[i]->when(), runs[i]->when()};
  }
  std::stable_sort(groups.begin(), groups.end(),
                   [](const KeyedRuns& a, const KeyedRuns& b) { return a.time.from < b.time.from; });
  return groups;
}

/// Keys that recur side by side are pieces of work. Where they only follow each other, the job was changed,
/// or gets a new parameter each time. Even then, a run with another key does not make up for a cancellation.
void split(ClientJob& job, const Facts& facts) {
  const Snapshot& data = facts.data;
  Work& whole = job.whole;
  std::vector<WorkKey> keys = keys_of(whole.runs, facts);
  if (keys.empty()) return learn(whole, false, data);
  add_repeats(whole.runs, keys, data);
  std::vector<KeyedRuns> groups = by_key(whole.runs, keys);
  learn(whole, keys.back() != 0, data);

  const auto recurs = [&](const KeyedRuns& group) {
    return group.key != 0 && (group.runs.size() > 1 || data.definition(*group.runs.back()).period > 0);
  };
  bool are_side_by_side = false;
  UtcTime busy_until;
  for (const KeyedRuns& group : groups) {
    if (!recurs(group)) continue;
    are_side_by_side =
        are_side_by_side || group.time.from < busy_until || data.definition(*group.runs.back()).period > 0;
    busy_until = std::max(busy_until, group.time.to);
  }
  const auto keyed =
      std::count_if(groups.begin(), groups.end(), [](const KeyedRuns& group) { return group.key != 0; });
  if (keyed < 2) return;

  Work rest;
  for (auto group = groups.begin(); group != groups.end(); ++group) {
    if (!(are_side_by_side && recurs(*group)) && (group->key == 0 || !is_cancelled(group->runs.back()))) {
      rest.runs.insert(rest.runs.end(), group->runs.begin(), group->runs.end());
      continue;
    }
    const auto next = std::partition_point(
        group, groups.end(), [&](const KeyedRuns& each) { return each.time.from <= group->time.to; });
    job.pieces.push_back(
        {.runs = std::move(group->runs),
         .is_replaced = next != groups.end() && next->time.from - group->time.to <= 2 * one_day});
  }
  if (job.pieces.empty()) return;
  const std::size_t with_key = job.pieces.size();
  std::stable_sort(rest.runs.begin(), rest.runs.end(),
                   [](const JobRun* a, const JobRun* b) { return a->when() < b->when(); });
  if (!rest.runs.empty()) job.pieces.push_back(std::move(rest));
  for (std::size_t i = 0; Work & piece : job.pieces) {
    std::copy_if(piece.runs.begin(), piece.runs.end(), std::back_inserter(piece.cancelled), is_cancelled);
    piece.client = whole.client;
    piece.shares_name = true;
    learn(piece, i++ < with_key, data);
  }
  if (are_side_by_side && with_key >= 3) whole.habit = {JobKind::shared};
}

}  // namespace

std::vector<ClientJob> jobs_by_client(std::span<const JobRuns> names, const Facts& facts, UtcTime until) {
  const Snapshot& data = facts.data;
  std::vector<ClientJob> all;
  const auto work_of = [&](Name client, std::size_t expected) {
    for (ClientJob& each : all) {
      if (each.whole.client == client) return &each.whole;
    }
    all.push_back({{.client = client}});
    all.back().whole.runs.reserve(expected);
    return &all.back().whole;
  };
  Work* work = nullptr;
  for (const JobRuns job_runs : names) {
    for (const JobRun& run : job_runs) {
      if (!run.is_exact() || (until && (!run.start || slot_of(run) > until))) continue;
      if (is_pending(run.status) && run.planned && is_outdated(run, job_runs, facts)) continue;
      const Name client = data.definition(run).client;
      if (work == nullptr || work->client != client) work = work_of(client, job_runs.size());
      work->runs.push_back(&run);
      if (is_cancelled(&run)) work->cancelled.push_back(&run);
    }
  }
  // A list without clients goes on with the job's only one.
  const bool joins =
      all.size() == 2 && (all[0].whole.client == Name::none || all[1].whole.client == Name::none);
  if (joins) all[0].whole.client = std::max(all[0].whole.client, all[1].whole.client);
  for (const auto list : {&Work::runs, &Work::cancelled}) {
    if (joins)
      (all[0].whole.*list)
          .insert((all[0].whole.*list).end(), (all[1].whole.*list).begin(), (all[1].whole.*list).end());
    for (ClientJob& each : names.size() > 1 || joins ? std::span(all) : std::span<ClientJob>())
      std::stable_sort((each.whole.*list).begin(), (each.whole.*list).end(),
                       [](const JobRun* a, const JobRun* b) { return a->when() < b->when(); });
  }
  if (joins) all.pop_back();
  for (ClientJob& job : all) split(job, facts);
  return all;
}

const Work& WorkFinder::of(const JobRun& run) {
  const auto [entry, is_new] = by_name_.try_emplace(run.name);
  if (is_new) entry->second = jobs_by_client(std::array{facts_.data.runs_of(run.name)}, facts_);
  for (const ClientJob& job : entry->second) {
    for (const Work& work : job.works()) {
      auto each = std::partition_point(work.runs.begin(), work.runs.end(),
                                       [&](const JobRun* other) { return other->when() < run.when(); });
      for (; each != work.runs.end() && (*each)->when() == run.when(); ++each) {
        if (*each == &run) return work;
      }
    }
  }
  return loners_[&run] = {.runs = {&run}, .model = &run};
}

UtcTime made_up_at(const JobRun& cancelled, const Work& work, const Facts& facts) {
  const Chains& chains = facts.get<Chains>();
  const std::map<const JobRun*, UtcTime>& by_logs = facts.get<ProcessChains>().made_up;
  if (const auto logged = by_logs.find(&cancelled); logged != by_logs.end()) return logged->second;
  // Of runs that cannot be told apart, only those of the next day are sure to include the same work.
  const UtcTime earliest =
      std::max(cancelled.end, cancelled.when() + (work.is_mixed ? one_day - one_hour : 0));
  auto later = std::partition_point(work.runs.begin(), work.runs.end(),
                                    [&](const JobRun* run) { return run->when() < earliest; });
  later = std::find_if(later, work.runs.end(), [&](const JobRun* run) {
    // Two chains that are planned for the same time have the same keys.
    const bool is_twin = chains.predecessor_of(*run) != nullptr &&
                         slot_of(chains.first_of(*run)) == slot_of(chains.first_of(cancelled)) &&
                         &chains.first_of(*run) != &chains.first_of(cancelled);
    // A job with several daily times may do something else at each.
    const std::optional<Seconds> time =
        work.habit.times.size() > 1 ? daily_time_of(*run, work.habit, facts.data) : std::nullopt;
    const bool is_other = time && time != daily_time_of(cancelled, work.habit, facts.data) &&
                          run->when() - cancelled.when() < one_day - one_hour;
    return run->status == JobStatus::finished && !is_twin && !is_other;
  });
  return later == work.runs.end() ? UtcTime() : last_seen(**later);
}

}  // namespace basiscope
