#include "schedule/workload.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "schedule/chains.hpp"
#include "schedule/job_group.hpp"
#include "schedule/shortage.hpp"
#include "util/cancel.hpp"
#include "util/text.hpp"

namespace basiscope {

bool Delays::matches(const Delays& observed) const {
  const auto is_near = [](std::int64_t one, std::int64_t real, std::int64_t small) {
    return std::abs(one - real) <= std::max(small, real / 3);
  };
  return is_near(late_starts, observed.late_starts, 3) && is_near(wait, observed.wait, 15 * one_minute);
}

Workload::Workload(const Facts& facts, const std::vector<JobDuty>& duties, Interval counted, Seconds warm_up)
    : period(counted),
      batch{.downtimes = facts.get<Downtimes>().times, .zone = &facts.data.zone},
      late_(late_delay(facts)) {
  const Occupancy& occupancy = facts.get<Occupancy>();
  for (const ServerLoad& server : occupancy.servers()) {
    if (server.runs() == 0) continue;
    servers.push_back(&server);
    batch.servers.push_back(server.capacity);
  }
  // Runs are ordered by their start, so only a few before the time can reach into it.
  constexpr std::ptrdiff_t most_reaching = 3;
  const UtcTime from = period.from - warm_up;
  std::vector<std::pair<UtcTime, const JobRun*>> found;
  for (const JobRuns job_runs : facts.data.jobs) {
    const auto first = std::partition_point(job_runs.begin(), job_runs.end(),
                                            [&](const JobRun& run) { return run.when() < from; });
    for (const JobRun& run :
         std::span(first - std::min(most_reaching, first - job_runs.begin()), job_runs.end())) {
      const std::optional<Interval> busy = occupancy.busy(run);
      if (busy && busy->to >= from &&
          (run.start <= period.to + one_day || (run.planned && run.planned <= period.to)))
        found.emplace_back(run.start, &run);
    }
  }
  std::sort(found.begin(), found.end());
  for (const auto& [start, run] : found) runs.push_back(run);
  add_requests(facts);
  add_targets(facts.data);
  add_duties(facts.data, duties);
}

void Workload::add_requests(const Facts& facts) {
  const Snapshot& data = facts.data;
  const Occupancy& occupancy = facts.get<Occupancy>();
  const Chains& chains = facts.get<Chains>();
  const auto interval = static_cast<Seconds>(facts.thresholds[scheduler_seconds]);
  std::unordered_map<const JobRun*, std::int32_t> predecessors;
  for (const Chains::Link link : chains.links()) predecessors[link.from] = RunRequest::none;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const JobRun& run = *runs[i];
    const JobDefinition& definition = data.definition(run);
    const std::string_view job_class = data.names[definition.job_class];
    const auto server =
        std::find(servers.begin(), servers.end(), &occupancy.server_of(run)) - servers.begin();
    Placement real{run.planned ? std::min(run.planned, run.start) : run.start,
                   occupancy.busy(run).value_or(Interval()), static_cast<std::int32_t>(server)};
    RunRequest request{.runtime = static_cast<std::uint32_t>(real.busy.to - real.busy.from),
                       .job_class = static_cast<std::uint8_t>(job_class == "A"   ? 0
                                                              : job_class == "B" ? 1
                                                                                 : 2)};
    const JobRun* const before = predecessors.empty() ? nullptr : chains.predecessor_of(run);
    if (before != nullptr && before->end && before->end <= run.start + 1)
      request.after = predecessors[before];
    if (request.after != RunRequest::none) {
      real.due = run.planned ? std::max(real.due, std::min(before->end, run.start))
                             : std::min(before->end, run.start);
      request.pause = static_cast<std::uint32_t>(std::max<Seconds>(0, real.due - before->end));
    }
    // A start within the interval shows when the scheduler woke. Any other waited for a process, and half the
    // interval is the mean.
    request.lag = static_cast<std::uint32_t>(real.delay() < interval          ? real.delay()
                                             : definition.event != Name::none ? 0
                                                                              : interval / 2);
    request.due = real.due;
    if (const auto known = predecessors.find(&run); known != predecessors.end())
      known->second = static_cast<std::int32_t>(i);
    roots.push_back(request.after == RunRequest::none ? static_cast<std::uint32_t>(i)
                                                      : roots[static_cast<std::size_t>(request.after)]);
    batch.requests.push_back(request);
    observed.push_back(real);
  }
}

void Workload::add_targets(const Snapshot& data) {
  constexpr double by_chance = 0.001;
  const bool is_stated = std::any_of(data.definitions.begin(), data.definitions.end(),
                                     [](const JobDefinition& each) { return each.target != Name::none; });
  struct Home {
    std::int32_t server = RunRequest::none;
    double chance = 1;
  };
  std::vector<std::int64_t> runs_on(servers.size());
  for (const Placement& each : observed) ++runs_on[static_cast<std::size_t>(each.server)];
  // A job that has a new name for each run goes by the first.
  std::map<std::string, Name> first_names;
  std::unordered_map<Name, Name> jobs;
  std::unordered_map<Name, Home> habits;
  for (std::size_t i = 0; i < runs.size() && !is_stated; ++i) {
    Name& job = jobs[runs[i]->name];
    if (job == Name::none)
      job = first_names.try_emplace(job_label(*runs[i], data), runs[i]->name).first->second;
    const auto [habit, is_new] = habits.try_emplace(job, Home{observed[i].server});
    if (habit->second.server != observed[i].server) habit->second.server = RunRequest::none;
    // Another server may be far busier, and still a free job would go to either.
    if (!is_new)
      habit->second.chance *=
          std::min(0.5, ratio(runs_on[static_cast<std::size_t>(observed[i].server)], std::ssize(runs)));
  }
  std::erase_if(habits, [&](const auto& each) {
    return each.second.server == RunRequest::none || each.second.chance > by_chance || servers.size() == 1;
  });
  inferred_targets = std::ssize(habits);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const bool has_target =
        is_stated ? data.definition(*runs[i]).target != Name::none : habits.contains(jobs[runs[i]->name]);
    if (has_target) batch.requests[i].target = observed[i].server;
  }
}

void Workload::add_duties(const Snapshot& data, const std::vector<JobDuty>& duties) {
  deadlines.resize(runs.size());
  for (std::size_t i = 0; i < runs.size() && !duties.empty(); ++i) {
    const auto [known, is_new] = duties_.try_emplace(runs[i]->name);
    if (is_new) known->second = duty_of(data.names[runs[i]->name], duties);
    if (known->second.may_start && roots[i] != i) confined_.push_back(static_cast<std::uint32_t>(i));
    if (const std::optional<Seconds> deadline = known->second.deadline) {
      // The first after its chain was due.
      const LocalTime due = data.local(observed[roots[i]].due);
      deadlines[i] = data.zone.to_utc(due + (*deadline - due.time_of_day() + one_day - 1) % one_day + 1);
    }
  }
}

Delays Workload::tally(const std::vector<Placement>& placed, Interval time) const {
  Delays sum;
  for (std::size_t i = 0; i < placed.size(); ++i) {
    if (!is_counted(i, time)) continue;
    if (misses_deadline(i, placed[i])) {
      ++sum.missed_deadlines;
      sum.overshoot += placed[i].due ? std::max<Seconds>(0, placed[i].busy.to - deadlines[i]) : 0;
    }
    if (!placed[i].due) continue;
    const Seconds delay = placed[i].delay();
    ++sum.runs;
    sum.late_starts += delay >= late_ ? 1 : 0;
    sum.wait += delay >= late_ ? delay : 0;
    sum.longest = std::max(sum.longest, delay);

    sum.misplaced += placed[i].server == RunRequest::none ? 1 : 0;
  }
  for (const std::uint32_t i : confined_) {
    const auto window = duty(runs[i]->name).may_start;
    if (window && placed[i].due && is_counted(i, time) &&
        !is_within(batch.zone->to_local(placed[i].busy.from).time_of_day(), *window))
      ++sum.misplaced;
  }
  return sum;
}

const JobDuty& Workload::duty(Name job) const {
  static const JobDuty none;
  const auto found = duties_.find(job);
  return found == duties_.end() ? none : found->second;
}

std::string lacks_for_replay(const Snapshot& data) {
  std::vector<std::string> columns;
  if (!data.has_job_field("STRTTIME")) columns.emplace_back("STRTDATE, STRTTIME");
  if (!data.has_job_field("ENDTIME") && !data.has_job_field("DURATION"))
    columns.emplace_back("ENDDATE, ENDTIME");
  if (!data.has_job_field("SDLSTRTTM") && !data.has_job_field("DELAY"))
    columns.emplace_back("SDLSTRTDT, SDLSTRTTM");
  if (!data.has_job_field("REAXSERVER") && !data.has_job_field("BTCSYSREAX"))
    columns.emplace_back("REAXSERVER");
  return join(columns, ", ");
}

bool is_within(Seconds time_of_day, std::pair<Seconds, Seconds> window) {
  return window.first == window.second || (time_of_day - window.first + one_day) % one_day <=
                                              (window.second - window.first + one_day) % one_day;
}

void add_processes(Capacity& capacity, std::int64_t more) {
  for (std::int64_t& processes : capacity.processes) processes = std::max<std::int64_t>(0, processes + more);
}

std::optional<std::int64_t> fewest_processes(const Workload& workload,
                                             const std::function<bool(const Delays&)>& is_enough) {
  constexpr std::int64_t most = 64;
  const auto suffice = [&](std::int64_t more) {
    stop_if_cancelled();
    BatchModel batch = workload.batch;
    for (Capacity& server : batch.servers) add_processes(server, more);
    return is_enough(workload.tally(batch.simulate()));
  };
  std::int64_t enough = 1;
  while (enough <= most && !suffice(enough)) enough *= 2;
  if (enough > most) return std::nullopt;
  for (std::int64_t too_few = enough / 2; enough - too_few > 1;) {
    const std::int64_t middle = (too_few + enough) / 2;
    (suffice(middle) ? enough : too_few) = middle;
  }
  return enough;
}

}  // namespace basiscope
