#include "checks/jobs.hpp"
#include "jobs/causes.hpp"
#include "jobs/load_profile.hpp"
#include "report/daily_window.hpp"
#include "schedule/shortage.hpp"
#include "schedule/workload.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

constexpr Threshold saturation_minutes{"saturation_minutes", 5, 0, 100'000,
                                       say("A shortage of processes is a finding if a job waited this long")};

/// Shortages that begin at about the same time of day, the worst first.
using Recurrence = std::vector<const Shortage*>;

std::vector<Recurrence> group_by_time_of_day(std::vector<const Shortage*> shortages, const Snapshot& data) {
  std::stable_sort(shortages.begin(), shortages.end(),
                   [](const Shortage* a, const Shortage* b) { return a->total_wait > b->total_wait; });
  std::vector<Recurrence> groups;
  for (const Shortage* shortage : shortages) {
    auto group = std::find_if(groups.begin(), groups.end(), [&](const Recurrence& each) {
      return clock_distance(data.local(each.front()->period.from).time_of_day(),
                            data.local(shortage->period.from).time_of_day()) <= same_time_of_day;
    });
    if (group == groups.end()) group = groups.emplace(groups.end());
    group->push_back(shortage);
  }
  return groups;
}

struct RecurrenceTotals {
  std::set<std::int64_t> days;
  std::set<const ServerLoad*> servers;
  std::map<Name, Seconds> holders;
  std::map<Name, Seconds> waiters;
  std::int64_t waiting_runs = 0;
  Seconds total_wait = 0;
  Seconds longest_wait = 0;
  UtcTime latest;
  Sample lengths;
};

RecurrenceTotals add_up(const Recurrence& group, const Snapshot& data) {
  RecurrenceTotals totals;
  for (const Shortage* shortage : group) {
    totals.days.insert(data.local(shortage->period.from).day());
    totals.servers.insert(shortage->servers.begin(), shortage->servers.end());
    for (const auto& [name, seconds] : shortage->holders) totals.holders[name] += seconds;
    for (const JobRun* run : shortage->waiters) totals.waiters[run->name] += run->delay();
    totals.waiting_runs += std::ssize(shortage->waiters);
    totals.total_wait += shortage->total_wait;
    totals.longest_wait = std::max(totals.longest_wait, shortage->longest_wait);
    totals.latest = std::max(totals.latest, shortage->period.from);
    totals.lengths.add(shortage->period.to - shortage->period.from);
  }
  return totals;
}

JobFinding saturation_finding(const Recurrence& group, const Context& context) {
  const Snapshot& data = context.data;
  RecurrenceTotals totals = add_up(group, data);
  std::vector<Value> servers;
  std::int64_t processes = 0;
  std::int64_t reserved = 0;
  bool assumed = false;
  bool inferred = false;
  for (const ServerLoad* server : totals.servers) {
    servers.emplace_back(server_label(*server, data));
    const Capacity::Level level = server->capacity.level_at(data.local(group.front()->period.from));
    processes += level.processes;
    reserved += level.reserved;
    inferred = inferred || server->source == ServerLoad::Source::waits;
    assumed = assumed || inferred || server->source == ServerLoad::Source::peak;
  }
  const Interval worst = group.front()->period;
  const LocalTime from = data.local(worst.from);
  const bool recurring = totals.days.size() > 1;
  const auto subject = [&](Seconds unit) {
    const Seconds begin = (from.seconds() + unit / 2) / unit * unit;
    const Seconds end = std::max(begin + unit, (data.local(worst.to).seconds() + unit / 2) / unit * unit);
    return joined({when(!recurring, Value::date(begin / one_day)),
                   joined({Value::clock(begin % one_day), Value::clock(end % one_day)}, "-")},
                  " ");
  };
  const std::vector<std::string> holders = top_names(totals.holders, data);

  const bool current = context.now - totals.latest <= one_week;
  JobFinding finding{{rules::job_saturation, recurring || current ? Severity::warning : Severity::info}};
  finding.word_subject(subject(one_hour / 2));
  finding.exact_subject = subject(1).english();
  const Value length = Value::seconds(totals.lengths.median());
  const Value longest = Value::seconds(totals.longest_wait);
  finding.summary = recurring
                        ? say("All background work processes of {servers} were busy on {days} days, "
                              "typically for {length}, and {runs:# run|# runs} waited up to {wait}.",
                              listed(servers, 3), totals.days.size(), length, totals.waiting_runs, longest)
                        : say("All background work processes of {servers} were busy for {length}, and "
                              "{runs:# run|# runs} waited up to {wait}.",
                              listed(servers, 3), length, totals.waiting_runs, longest);
  if (reserved > 0) finding.summary.add(say("The reserve for class A is not counted."));
  finding.summary.add(say("The processes were held by {jobs}.", listed(holders, 3)));
  finding.evidence = {
      {"days", say("Days affected"), std::ssize(totals.days)},
      {"latest", say("Latest"), context.time(totals.latest)},
      {"servers", say("Servers"), listed(servers, 8)},
      {"processes", assumed ? say("Processes (assumed from the runs)") : say("Processes"), processes},
      {"reserved_for_a", say("Of them reserved for class A"), when(reserved > 0, reserved)},
      {"waiting_runs", say("Runs that waited"), totals.waiting_runs},
      {"total_wait_s", say("Total wait"), Value::seconds(totals.total_wait)},
      {"longest_wait_s", say("Longest wait"), longest},
      {"holders", say("Held the processes"), listed(holders, 12)},
      {"waiters", say("Waited longest"), listed(top_names(totals.waiters, data), 6)}};
  finding.action = say("In SM37, spread the start times of the jobs that hold the processes.");
  if (const std::optional<LoadProfile::Slot> slot =
          context.facts.get<LoadProfile>().quiet_slot(totals.lengths.median(), from.time_of_day())) {
    finding.action.add(say("A quieter slot begins at {time}, when on average {busy:.1} processes are busy.",
                           Value::clock(slot->start), slot->busy));
    finding.evidence.push_back({"quieter_slot", say("Quieter slot"), Value::clock(slot->start)});
  }
  finding.action.add(say("If they must run together, add background work processes."));
  if (inferred) {
    finding.action.add(either(
        say("Their number is inferred: see the table \"Processes to confirm\" (--show server_config)."),
        say("Their number is inferred: see the table \"Processes to confirm\".")));
  }
  finding.to_do.when = data.local(totals.latest);
  finding.is_news = context.now - totals.latest <= one_day;
  finding.impact = static_cast<double>(totals.total_wait);
  finding.focus = {from, data.local(worst.to)};
  return finding;
}

/// Adds to the warnings how many more processes a replay of the latest runs needs.
void add_processes_needed(const Context& context, JobFindings& findings) {
  constexpr std::size_t most_runs = 30'000;
  const auto is_shortage = [](const JobFinding& each) { return each.severity > Severity::info; };
  if (std::none_of(findings.begin(), findings.end(), is_shortage) || !lacks_for_replay(context.data).empty())
    return;
  const Occupancy& occupancy = context.facts.get<Occupancy>();
  Interval period = occupancy.window();
  period.from = std::max({period.from, period.to - one_week,
                          occupancy.end_of_nth_last(most_runs / occupancy.servers().size(), period)});
  const Workload workload(context.facts, context.facts.system.jobs.duties, period, one_hour);
  const Seconds wait = workload.undisturbed().wait;
  if (wait == 0 || !workload.tally(workload.batch.simulate()).matches(workload.tally(workload.observed())))
    return;
  const std::optional<std::int64_t> more =
      fewest_processes(workload, [&](const Delays& tally) { return tally.wait * 10 <= wait; });
  for (JobFinding& finding : findings) {
    if (!more || !is_shortage(finding)) continue;
    finding.evidence.push_back(
        {"more_processes", say("More processes on each instance, by a replay"), *more});
    finding.action.add(say(
        "In a replay of the last {length}, {more} more on each instance removed nine tenths of all waiting.",
        Value::seconds(period.to - period.from), *more));
  }
}

/// One finding for each time of day at which selected jobs had to wait for a process.
JobFindings check_saturation(const JobCase& jobs) {
  const Context& context = jobs.context;
  const Seconds notable = scaled(context.facts.thresholds[saturation_minutes], one_minute);
  std::vector<const Shortage*> shortages;
  for (const Shortage& shortage : context.facts.get<LateStarts>().shortages) {
    const bool concerns = std::any_of(shortage.waiters.begin(), shortage.waiters.end(),
                                      [&](const JobRun* run) { return jobs.selection.has(*run); });
    if (concerns && shortage.longest_wait >= notable) shortages.push_back(&shortage);
  }
  JobFindings findings;
  for (const Recurrence& group : group_by_time_of_day(std::move(shortages), context.data))
    findings.push_back(saturation_finding(group, context));
  add_processes_needed(context, findings);
  return findings;
}

/// Shortages at many times of day say one thing: there are too few processes.
void group_shortages(const Context& /*context*/, JobFindings& findings) {
  constexpr std::size_t many = 3;
  const FindingGroup shortages = ordinary_warnings({&rules::job_saturation}, findings);
  if (shortages.size() < many) return;
  const JobFinding* const worst =
      *std::max_element(shortages.begin(), shortages.end(),
                        [](const JobFinding* a, const JobFinding* b) { return a->impact < b->impact; });
  for (JobFinding* finding : shortages) {
    if (finding->subject != worst->subject) finding->under = worst->key();
  }
}

}  // namespace

/// All background work processes of a server were busy, and a job had to wait for at least
/// `saturation_minutes`. A start counts as late from a delay of `late_minutes`. Shortages at the same time
/// of day are one finding. It is a warning if the shortage came on several days or within the last week, and
/// otherwise a note. A warning also says how many more processes a replay of the latest runs needs. In that
/// replay, the scheduler wakes every `scheduler_seconds`.
const Rule rules::job_saturation{
    .id = "job.saturation",
    .title = say("Background processes ran out"),
    .area = "jobs",
    .link = {say("Open the runs"), "runs"},
    .thresholds = {&saturation_minutes, &late_minutes, &scheduler_seconds},
    .is_about_jobs = true,
    .manual =
        "All [background work processes](schedule.md#work-processes) of a server were busy, and a job waited "
        "for at least `saturation_minutes`. A warning says how many more processes are needed."};

const JobCheck checks::job_saturation{
    .morning = say("no process"), .on_system = check_saturation, .on_findings = group_shortages};

}  // namespace basiscope
