#include "schedule/workload.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "schedule/chains.hpp"
#include "schedule/job_group.hpp"
#include "schedule/operation_modes.hpp"
#include "schedule/shortage.hpp"
#include "util/cancel.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// Those that held a process in `time`, were planned in it, or started within a day after it. In the order of
/// their start.
ChosenRuns runs_around(Interval time, const Facts& facts) {
  // A job's runs are ordered by their start, so only a few before the time can reach into it.
  constexpr std::ptrdiff_t most_reaching = 3;
  const Occupancy& occupancy = facts.get<Occupancy>();
  const JobRun* const all = facts.data.runs.data();
  // A start and the index of its run, which order as one number.
  std::vector<std::uint64_t> found;
  found.reserve(static_cast<std::size_t>(occupancy.runs_during({time.from, time.to + one_day})));
  for (const JobRuns job_runs : facts.data.jobs) {
    const auto first = std::partition_point(job_runs.begin(), job_runs.end(),
                                            [&](const JobRun& run) { return run.when() < time.from; });
    for (const JobRun& run :
         std::span(first - std::min(most_reaching, first - job_runs.begin()), job_runs.end())) {
      const std::optional<Interval> busy = occupancy.busy(run);
      if (busy && busy->to >= time.from &&
          (run.start <= time.to + one_day || (run.planned && run.planned <= time.to)))
        found.push_back(static_cast<std::uint64_t>(run.start.seconds()) << 32U |
                        static_cast<std::uint64_t>(&run - all));
    }
  }
  std::sort(found.begin(), found.end());
  ChosenRuns runs{all};
  runs.places.reserve(found.size());
  for (const std::uint64_t each : found) runs.places.push_back(static_cast<std::uint32_t>(each));
  return runs;
}

/// The places among `servers` of those that TSRVLST gives a group.
std::vector<std::size_t> members_of(Name group, const std::vector<const ServerLoad*>& servers,
                                    const Snapshot& data) {
  std::vector<std::size_t> members;
  for (std::size_t i = 0; i < servers.size(); ++i) {
    if (is_in_server_group(servers[i]->server, group, data)) members.push_back(i);
  }
  return members;
}

}  // namespace

bool Delays::matches(const Delays& observed) const {
  const auto is_near = [](std::int64_t one, std::int64_t real, std::int64_t small) {
    return std::abs(one - real) <= std::max(small, real / 3);
  };
  return is_near(late_starts, observed.late_starts, 3) && is_near(wait, observed.wait, 15 * one_minute);
}

Workload::Workload(const Facts& facts, const std::vector<JobDuty>& duties, Interval counted, Seconds warm_up)
    : period(counted),
      batch{.downtimes = facts.get<Downtimes>().times, .zone = &facts.data.zone},
      runs(runs_around({counted.from - warm_up, counted.to}, facts)),
      occupancy_(facts.get<Occupancy>()),
      late_(late_delay(facts)) {
  for (const ServerLoad& server : occupancy_.servers()) {
    if (server.runs() == 0) continue;
    servers.push_back(&server);
    batch.servers.push_back(server.capacity);
  }
  add_requests(facts);
  add_targets(facts.data);
  add_groups(facts.data);
  add_duties(facts.data, duties);
}

std::int16_t Workload::server_of(std::size_t index) const {
  return static_cast<std::int16_t>(
      std::find(servers.begin(), servers.end(), &occupancy_.server_of(*runs[index])) - servers.begin());
}

Placement Workload::observed(std::size_t index) const {
  const UtcTime start = runs[index]->start;
  return {due(index), {start, start + batch.requests[index].runtime}, server_of(index)};
}

std::vector<Placement> Workload::observed() const {
  std::vector<Placement> all(runs.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = observed(i);
  return all;
}

void Workload::add_requests(const Facts& facts) {
  const Snapshot& data = facts.data;
  const Chains& chains = facts.get<Chains>();
  const auto interval = static_cast<Seconds>(facts.thresholds[scheduler_seconds]);
  std::unordered_map<const JobRun*, std::int32_t> predecessors;
  for (const Chains::Link link : chains.links()) predecessors[link.from] = RunRequest::none;
  roots.reserve(runs.size());
  batch.requests.reserve(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const JobRun& run = *runs[i];
    const JobDefinition& definition = data.definition(run);
    const std::string_view job_class = data.names[definition.job_class];
    Placement real{run.planned ? std::min(run.planned, run.start) : run.start,
                   occupancy_.busy(run).value_or(Interval())};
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
    request.lag = static_cast<std::uint16_t>(real.delay() < interval          ? real.delay()
                                             : definition.event != Name::none ? 0
                                                                              : interval / 2);
    request.due = real.due;
    if (const auto known = predecessors.find(&run); known != predecessors.end())
      known->second = static_cast<std::int32_t>(i);
    roots.push_back(request.after == RunRequest::none ? static_cast<std::uint32_t>(i)
                                                      : roots[static_cast<std::size_t>(request.after)]);
    batch.requests.push_back(request);
  }
}

void Workload::add_targets(const Snapshot& data) {
  if (std::any_of(data.definitions.begin(), data.definitions.end(),
                  [](const JobDefinition& each) { return each.target != Name::none; })) {
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (data.definition(*runs[i]).target != Name::none) batch.requests[i].target = server_of(i);
    }
  } else if (servers.size() > 1) {
    infer_targets(data);
  }
}

void Workload::add_groups(const Snapshot& data) {
  std::map<Name, std::size_t> places;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const JobDefinition& definition = data.definition(*runs[i]);
    if (definition.group == Name::none || definition.target != Name::none) continue;
    const auto [place, is_new] = places.try_emplace(definition.group, batch.groups.size());
    if (is_new) {
      batch.groups.push_back(members_of(definition.group, servers, data));
      inferred_groups += batch.groups.back().empty() ? 1 : 0;
    }
    // The group may have changed since, so a server that ran one of its jobs belongs to it.
    std::vector<std::size_t>& members = batch.groups[place->second];
    const auto server = static_cast<std::size_t>(server_of(i));
    if (std::find(members.begin(), members.end(), server) == members.end()) members.push_back(server);
    batch.requests[i].target = static_cast<std::int16_t>(servers.size() + place->second);
  }
}

void Workload::infer_targets(const Snapshot& data) {
  /// The server that ran all runs of a job, and how likely that is for a job without a target.
  struct Home {
    std::int32_t server = RunRequest::none;
    double chance = 1;

    bool is_target() const { return server != RunRequest::none && chance <= 0.001; }
  };
  std::vector<std::int64_t> runs_on(servers.size());
  for (std::size_t i = 0; i < runs.size(); ++i) ++runs_on[static_cast<std::size_t>(server_of(i))];
  // A job that has a new name for each run has one home.
  std::unordered_map<std::string, Home> homes;
  std::vector<Home*> home_by_name(data.names.size());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const std::int32_t server = server_of(i);
    Home*& home = home_by_name[index_of(runs[i]->name)];
    if (home == nullptr) {
      const auto [known, is_new] = homes.try_emplace(job_label(*runs[i], data), Home{server});
      home = &known->second;
      if (is_new) continue;
    }
    if (home->server != server || data.definition(*runs[i]).group != Name::none)
      home->server = RunRequest::none;
    // Another server may be far busier, and still a free job would go to either.
    home->chance *= std::min(0.5, ratio(runs_on[static_cast<std::size_t>(server)], std::ssize(runs)));
  }
  inferred_targets =
      std::count_if(homes.begin(), homes.end(), [](const auto& each) { return each.second.is_target(); });
  for (std::size_t i = 0; i < runs.size() && inferred_targets > 0; ++i) {
    if (home_by_name[index_of(runs[i]->name)]->is_target()) batch.requests[i].target = server_of(i);
  }
}

void Workload::add_duties(const Snapshot& data, const std::vector<JobDuty>& duties) {
  for (std::size_t i = 0; i < runs.size() && !duties.empty(); ++i) {
    const auto [known, is_new] = duties_.try_emplace(runs[i]->name);
    if (is_new) known->second = duty_of(data.names[runs[i]->name], duties);
    if (known->second.may_start && roots[i] != i) confined_.push_back(static_cast<std::uint32_t>(i));
    if (const std::optional<Seconds> deadline = known->second.deadline) {
      deadlines.resize(runs.size());
      // The first after its chain was due.
      const LocalTime first = data.local(due(roots[i]));
      deadlines[i] = data.zone.to_utc(first + (*deadline - first.time_of_day() + one_day - 1) % one_day + 1);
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

std::optional<std::int64_t> fewest_processes(const Workload& workload,
                                             const std::function<bool(const Delays&)>& is_enough) {
  constexpr std::int64_t most = 64;
  const auto suffice = [&](std::int64_t more) {
    stop_if_cancelled();
    return is_enough(workload.undisturbed(more));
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
