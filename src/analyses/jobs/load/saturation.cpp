#include "jobs/load/saturation.hpp"

#include <fmt/core.h>

#include "analysis/schedule_words.hpp"
#include "report/daily_window.hpp"
#include "rules/jobs.hpp"
#include "schedule/job_group.hpp"
#include "schedule/workload.hpp"
#include "util/sample.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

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

Finding saturation_finding(const Recurrence& group, const Context& context, const LoadProfile& profile) {
  const Snapshot& data = context.data;
  RecurrenceTotals totals = add_up(group, data);
  std::vector<std::string> servers;
  std::int64_t processes = 0;
  std::int64_t reserved = 0;
  bool assumed = false;
  bool inferred = false;
  for (const ServerLoad* server : totals.servers) {
    servers.push_back(server_label(*server, data));
    processes += server->capacity.at(data.local(group.front()->period.from));
    reserved += server->capacity.reserved_for_a;
    inferred = inferred || server->source == ServerLoad::Source::waits;
    assumed = assumed || inferred || server->source == ServerLoad::Source::peak;
  }
  const Interval worst = group.front()->period;
  const LocalTime from = data.local(worst.from);
  const bool recurring = totals.days.size() > 1;
  const auto subject = [&](Seconds unit) {
    const Seconds begin = (from.seconds() + unit / 2) / unit * unit;
    const Seconds end = std::max(begin + unit, (data.local(worst.to).seconds() + unit / 2) / unit * unit);
    return (recurring ? "" : format_day(begin / one_day) + ' ') + format_hour_minute(begin % one_day) + '-' +
           format_hour_minute(end % one_day);
  };
  const std::vector<std::string> holders = top_names(totals.holders, data);

  const bool current = context.now - totals.latest <= one_week;
  Finding finding{rules::job_saturation, recurring || current ? Severity::warning : Severity::info,
                  subject(one_hour / 2)};
  finding.exact_subject = subject(1);
  finding.summary = fmt::format(
      "All background work processes of {}{} were busy {}for {}, and {} waited up to {}. The processes were "
      "held by {}.",
      join_some(servers, 3), reserved > 0 ? " but the reserve for class A" : "",
      recurring ? fmt::format("on {} days, typically ", totals.days.size()) : "",
      format_duration(totals.lengths.median()), counted(totals.waiting_runs, "run"),
      format_duration(totals.longest_wait), join_some(holders, 3));
  finding.evidence = {{"days", say("Days affected"), std::ssize(totals.days)},
                      {"latest", say("Latest"), context.time(totals.latest)},
                      {"servers", say("Servers"), join_some(servers, 8)},
                      {"processes", assumed ? "Processes (assumed from the runs)" : "Processes", processes},
                      {"reserved_for_a", say("Of them reserved for class A"), when(reserved > 0, reserved)},
                      {"waiting_runs", say("Runs that waited"), totals.waiting_runs},
                      {"total_wait_s", say("Total wait"), Value::seconds(totals.total_wait)},
                      {"longest_wait_s", say("Longest wait"), Value::seconds(totals.longest_wait)},
                      {"holders", say("Held the processes"), join_some(holders, 12)},
                      {"waiters", say("Waited longest"), join_some(top_names(totals.waiters, data), 6)}};
  finding.action = say("In SM37, spread the start times of the jobs that hold the processes.");
  if (const std::optional<LoadProfile::Slot> slot =
          profile.quiet_slot(totals.lengths.median(), from.time_of_day())) {
    finding.action += fmt::format(" A quieter slot begins at {}, when on average {} processes are busy.",
                                  format_hour_minute(slot->start), format_number(slot->busy, 1));
    finding.evidence.push_back({"quieter_slot", say("Quieter slot"), format_hour_minute(slot->start)});
  }
  finding.action += " If they must run together, add background work processes.";
  if (inferred)
    finding.action +=
        " Their number is inferred: see the table \"Processes to confirm\" (--show server_config).";
  finding.impact = static_cast<double>(totals.total_wait);
  finding.focus = {from, data.local(worst.to)};
  return finding;
}

}  // namespace

void check_saturation(const Context& context, const JobSettings& settings, const Selection& selection,
                      const LateStarts& late, const LoadProfile& profile, Report& report) {
  const Seconds notable = scaled(settings.saturation_minutes, one_minute);
  std::vector<const Shortage*> shortages;
  for (const Shortage& shortage : late.shortages) {
    const bool concerns = std::any_of(shortage.waiters.begin(), shortage.waiters.end(),
                                      [&](const JobRun* run) { return selection.has(*run); });
    if (concerns && shortage.longest_wait >= notable) shortages.push_back(&shortage);
  }
  for (const Recurrence& group : group_by_time_of_day(std::move(shortages), context.data)) {
    report.findings.push_back(saturation_finding(group, context, profile));
  }
}

void add_processes_needed(const Context& context, const JobSettings& settings, const Occupancy& occupancy,
                          Report& report) {
  constexpr std::size_t most_runs = 30'000;
  const auto is_shortage = [](const Finding& each) {
    return each.rule.id == rules::job_saturation.id && each.severity > Severity::info;
  };
  if (std::none_of(report.findings.begin(), report.findings.end(), is_shortage) ||
      !lacks_for_replay(context.data).empty())
    return;
  Interval period = occupancy.window();
  period.from = std::max({period.from, period.to - one_week,
                          occupancy.end_of_nth_last(most_runs / occupancy.servers().size(), period)});
  const Workload workload(context.facts, settings.duties, period, one_hour);
  const Delays as_it_is = workload.tally(workload.batch.simulate());
  if (as_it_is.wait == 0 || !as_it_is.matches(workload.tally(workload.observed))) return;
  const std::optional<std::int64_t> more =
      fewest_processes(workload, [&](const Delays& tally) { return tally.wait * 10 <= as_it_is.wait; });
  for (Finding& finding : report.findings) {
    if (!more || !is_shortage(finding)) continue;
    finding.evidence.push_back(
        {"more_processes", say("More processes on each instance, by a replay"), *more});
    finding.action += fmt::format(
        " In a replay of the last {}, {} more on each instance removed nine tenths of all waiting.",
        format_duration(period.to - period.from), *more);
  }
}

}  // namespace basiscope
