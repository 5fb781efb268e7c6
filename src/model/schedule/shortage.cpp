#include "schedule/shortage.hpp"

#include "sap/clock_changes.hpp"
#include "schedule/silence.hpp"

namespace basiscope {
namespace {

struct Wait {
  Interval full;
  const ServerLoad* server;
  LateRun* late;
};

/// Where to add up who held the processes of some servers in some time.
struct Watch {
  Interval period;
  const std::set<const ServerLoad*>* servers;
  std::map<Name, Seconds>* holders;
  /// The latest end among this one and those that begin before it.
  UtcTime reach;
};

void find_holders(const Facts& facts, std::vector<Watch> watches) {
  if (watches.empty()) return;
  const Occupancy& occupancy = facts.get<Occupancy>();
  std::stable_sort(watches.begin(), watches.end(),
                   [](const Watch& a, const Watch& b) { return a.period.from < b.period.from; });
  UtcTime reach;
  for (Watch& watch : watches) watch.reach = reach = std::max(reach, watch.period.to);
  for (const JobRuns job_runs : facts.data.jobs) {
    auto first = watches.begin();
    for (const JobRun& run : job_runs) {
      const std::optional<Interval> busy = occupancy.busy(run);
      if (!busy) continue;
      if (first->reach <= busy->from)
        first = std::partition_point(first, watches.end(),
                                     [&](const Watch& each) { return each.reach <= busy->from; });
      if (first == watches.end()) break;
      for (auto watch = first; watch != watches.end() && watch->period.from < busy->to; ++watch) {
        const Seconds held = std::min(busy->to, watch->period.to) - std::max(busy->from, watch->period.from);
        if (held > 0 && watch->servers->contains(&occupancy.server_of(run)))
          (*watch->holders)[run.name] += held;
      }
    }
  }
}

}  // namespace

std::optional<Interval> full_while_waiting(const JobRun& run, Interval wait, const Occupancy& occupancy) {
  const std::span<const Interval> touching =
      occupancy.server_of(run).full_during(wait, occupancy.is_class_a(run));
  Seconds covered = 0;
  for (const Interval full : touching) covered += std::min(full.to, wait.to) - std::max(full.from, wait.from);
  if (touching.empty() || covered * 2 < wait.to - wait.from) return std::nullopt;
  return Interval{touching.front().from, touching.back().to};
}

Downtimes::Downtimes(const Facts& facts) {
  constexpr std::size_t fewest_jobs = 3;
  const Occupancy& occupancy = facts.get<Occupancy>();
  const std::vector<const JobRun*>& late = occupancy.late_runs();
  if (late.size() < fewest_jobs) return;
  std::int64_t processes = 0;
  for (const ServerLoad& server : occupancy.servers()) processes += server.peak;
  std::vector<Interval> idle = facts.get<find_silences>();
  // A run that died in a crash gets its end only when the system is back.
  std::vector<UtcTime> cancellations;
  for (const JobRun& run : idle.empty() ? JobRuns() : JobRuns(facts.data.runs)) {
    if (run.status == JobStatus::aborted && run.has_runtime() && run.runtime() > 10 * one_minute)
      cancellations.push_back(run.end);
  }
  std::sort(cancellations.begin(), cancellations.end());
  std::erase_if(idle, [&](Interval each) {
    const auto dead =
        std::upper_bound(cancellations.begin(), cancellations.end(), each.to + 10 * one_minute) -
        std::lower_bound(cancellations.begin(), cancellations.end(), each.to - one_minute);
    return (occupancy.runs_during({each.to - one_minute, each.to - 1}) - dead) * 4 > processes;
  });
  const auto last_before = [&](UtcTime time) {
    return static_cast<std::size_t>(
        std::partition_point(idle.begin(), idle.end(), [&](Interval each) { return each.to <= time; }) -
        idle.begin());
  };
  struct Backlog {
    std::set<Name> jobs;
    UtcTime cleared;
  };
  std::map<std::size_t, Backlog> backlogs;
  for (const JobRun* run : late) {
    const std::size_t index = last_before(run->start);
    if (index == 0 || least_time_between(run->planned, idle[index - 1].to, facts.data) <= 5 * one_minute)
      continue;
    backlogs[index].jobs.insert(run->name);
    backlogs[index].cleared =
        std::max(backlogs[index].cleared, std::min(run->start, idle[index - 1].to + one_hour));
  }
  std::erase_if(backlogs, [](const auto& each) { return each.second.jobs.size() < fewest_jobs; });
  for (const auto& [index, backlog] : backlogs) times.push_back(idle[index - 1]);
  for (const JobRun* run : late) {
    const auto backlog = backlogs.find(last_before(run->start));
    if (backlog != backlogs.end() && run->planned <= backlog->second.cleared) held_up.insert(run);
  }
}

LateStarts::LateStarts(const Facts& facts) : downtimes(facts.get<Downtimes>().times) {
  const Occupancy& occupancy = facts.get<Occupancy>();
  const std::set<const JobRun*>& held_up = facts.get<Downtimes>().held_up;
  for (const JobRun* run : occupancy.late_runs()) runs.push_back({run, std::nullopt, held_up.contains(run)});

  std::vector<Wait> waits;
  for (LateRun& each : runs) {
    // In an hour that came twice, a server only seems to be full.
    if (each.after_downtime || may_come_twice(each.run->start, facts.data.zone)) continue;
    if (const std::optional<Interval> full =
            full_while_waiting(*each.run, {each.run->planned, each.run->start}, occupancy))
      waits.push_back({*full, &occupancy.server_of(*each.run), &each});
  }
  std::stable_sort(waits.begin(), waits.end(),
                   [](const Wait& a, const Wait& b) { return a.full.from < b.full.from; });
  for (const Wait& wait : waits) {
    if (shortages.empty() || wait.full.from > shortages.back().period.to) shortages.push_back({wait.full});
    Shortage& shortage = shortages.back();
    const JobRun* const run = wait.late->run;
    wait.late->shortage = shortages.size() - 1;
    shortage.period.to = std::max(shortage.period.to, wait.full.to);
    shortage.servers.insert(wait.server);
    shortage.waiters.push_back(run);
    const Seconds delay = least_delay(*run, facts.data);
    shortage.total_wait += delay;
    shortage.longest_wait = std::max(shortage.longest_wait, delay);
  }
  std::vector<Watch> watches;
  for (Shortage& shortage : shortages)
    watches.push_back({shortage.period, &shortage.servers, &shortage.holders});
  find_holders(facts, std::move(watches));
}

std::vector<std::map<Name, Seconds>> holders_of_waits(const std::vector<LateRun>& runs, const Facts& facts) {
  const LateStarts& late = facts.get<LateStarts>();
  std::vector<std::map<Name, Seconds>> holders(runs.size());
  std::vector<Watch> watches;
  for (std::size_t i = 0; const LateRun& each : runs) {
    if (each.shortage)
      watches.push_back(
          {{each.run->planned, each.run->start}, &late.shortages[*each.shortage].servers, &holders[i]});
    ++i;
  }
  find_holders(facts, std::move(watches));
  return holders;
}

}  // namespace basiscope
