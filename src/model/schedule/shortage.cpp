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

std::optional<Interval> full_while_waiting(const JobRun& run, const Occupancy& occupancy) {
  const std::span<const Interval> touching =
      occupancy.server_of(run).full_during({run.planned, run.start}, occupancy.is_class_a(run));
  Seconds covered = 0;
  for (const Interval full : touching)
    covered += std::min(full.to, run.start) - std::max(full.from, run.planned);
  if (touching.empty() || covered * 2 < run.delay()) return std::nullopt;
  return Interval{touching.front().from, touching.back().to};
}

/// Where to add up who held the processes of some servers in some time.
struct Watch {
  Interval period;
  const std::set<const ServerLoad*>* servers;
  std::map<Name, Seconds>* holders;
  /// The latest end among this one and those that begin before it.
  UtcTime reach;
};

void find_holders(const Snapshot& data, const Occupancy& occupancy, std::vector<Watch> watches) {
  if (watches.empty()) return;
  std::stable_sort(watches.begin(), watches.end(),
                   [](const Watch& a, const Watch& b) { return a.period.from < b.period.from; });
  UtcTime reach;
  for (Watch& watch : watches) watch.reach = reach = std::max(reach, watch.period.to);
  for (const JobRuns job_runs : data.jobs) {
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

/// The system was down if several jobs were due while none started and hardly any ran.
void mark_downtimes(const Snapshot& data, const Occupancy& occupancy, LateStarts& found) {
  constexpr std::size_t fewest_jobs = 3;
  std::vector<LateRun>& late = found.runs;
  if (late.size() < fewest_jobs) return;
  std::int64_t processes = 0;
  for (const ServerLoad& server : occupancy.servers()) processes += server.peak;
  std::vector<Interval> idle = find_silences(data);
  std::erase_if(idle, [&](Interval each) {
    return occupancy.runs_during({each.to - one_minute, each.to - 1}) * 4 > processes;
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
  for (const LateRun& each : late) {
    const std::size_t index = last_before(each.run->start);
    if (index == 0 || least_time_between(each.run->planned, idle[index - 1].to, data) <= 5 * one_minute)
      continue;
    backlogs[index].jobs.insert(each.run->name);
    backlogs[index].cleared =
        std::max(backlogs[index].cleared, std::min(each.run->start, idle[index - 1].to + one_hour));
  }
  for (const auto& [index, backlog] : backlogs) {
    if (backlog.jobs.size() >= fewest_jobs) found.downtimes.push_back(idle[index - 1]);
  }
  for (LateRun& each : late) {
    const auto backlog = backlogs.find(last_before(each.run->start));
    each.after_downtime = backlog != backlogs.end() && backlog->second.jobs.size() >= fewest_jobs &&
                          each.run->planned <= backlog->second.cleared;
  }
}

LateStarts late_starts_of(const Context& context, const JobSettings& settings, const Occupancy& occupancy) {
  const Seconds late = settings.late();
  LateStarts found;
  for (const JobRun& run : context.data.runs) {
    if (run.has_delay() && run.delay() >= late && !run.counted && least_delay(run, context.data) >= late)
      found.runs.push_back({&run});
  }
  mark_downtimes(context.data, occupancy, found);
  return found;
}

}  // namespace

LateStarts explain_late_starts(const Context& context, const JobSettings& settings,
                               const Occupancy& occupancy) {
  LateStarts found = late_starts_of(context, settings, occupancy);
  std::vector<Wait> waits;
  for (LateRun& each : found.runs) {
    // In an hour that came twice, a server only seems to be full.
    if (each.after_downtime || may_come_twice(each.run->start, context.data.zone)) continue;
    if (const std::optional<Interval> full = full_while_waiting(*each.run, occupancy))
      waits.push_back({*full, &occupancy.server_of(*each.run), &each});
  }
  std::stable_sort(waits.begin(), waits.end(),
                   [](const Wait& a, const Wait& b) { return a.full.from < b.full.from; });
  for (const Wait& wait : waits) {
    if (found.shortages.empty() || wait.full.from > found.shortages.back().period.to)
      found.shortages.push_back({wait.full});
    Shortage& shortage = found.shortages.back();
    const JobRun* const run = wait.late->run;
    wait.late->shortage = found.shortages.size() - 1;
    shortage.period.to = std::max(shortage.period.to, wait.full.to);
    shortage.servers.insert(wait.server);
    shortage.waiters.push_back(run);
    const Seconds delay = least_delay(*run, context.data);
    shortage.total_wait += delay;
    shortage.longest_wait = std::max(shortage.longest_wait, delay);
  }
  std::vector<Watch> watches;
  for (Shortage& shortage : found.shortages)
    watches.push_back({shortage.period, &shortage.servers, &shortage.holders});
  find_holders(context.data, occupancy, std::move(watches));
  return found;
}

std::vector<std::map<Name, Seconds>> holders_of_waits(const std::vector<LateRun>& runs,
                                                      const LateStarts& late, const Snapshot& data,
                                                      const Occupancy& occupancy) {
  std::vector<std::map<Name, Seconds>> holders(runs.size());
  std::vector<Watch> watches;
  for (std::size_t i = 0; const LateRun& each : runs) {
    if (each.shortage)
      watches.push_back(
          {{each.run->planned, each.run->start}, &late.shortages[*each.shortage].servers, &holders[i]});
    ++i;
  }
  find_holders(data, occupancy, std::move(watches));
  return holders;
}

std::vector<Interval> find_downtimes(const Context& context, const JobSettings& settings,
                                     const Occupancy& occupancy) {
  return late_starts_of(context, settings, occupancy).downtimes;
}

}  // namespace basiscope
