#include "jobs/check.hpp"

#include <fmt/core.h>
#include <set>

#include "rules/jobs.hpp"
#include "util/text.hpp"

namespace basiscope {

const Rule rules::job_common_cause{
    .id = "job.common_cause",
    .title = say("Many jobs at once"),
    .area = "jobs",
    .link = {say("Open the runs"), "runs"},
    .role = Rule::Role::summary,
    .is_about_jobs = true,
    .manual = "Many jobs slowed or missed runs [together](morning.md#one-cause-one-entry)."};

namespace {

using Group = std::vector<Finding*>;

/// The most findings of a rule whose times lie within `span`, if they are too many for chance.
Group largest_crowd(Group findings, Seconds span, std::ptrdiff_t fewest = 5) {
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Finding* a, const Finding* b) { return a->since < b->since; });
  Group largest;
  for (auto first = findings.begin(), last = first; first != findings.end(); ++first) {
    while (last != findings.end() && (*last)->since - (*first)->since <= span) ++last;
    if (last - first >= std::max(fewest, std::ssize(largest) + 1)) largest.assign(first, last);
  }
  return largest;
}

/// Those that nobody has called critical.
Group ordinary(Rule rule, Report& report) {
  Group found;
  for (Finding& finding : report.findings) {
    if (finding.rule.id == rule.id && finding.severity == Severity::warning && finding.under.empty() &&
        finding.importance < importance::critical_job)
      found.push_back(&finding);
  }
  return found;
}

/// Makes `lead` stand for the group, as severe as its worst.
void put_under(Finding& lead, Group group) {
  std::sort(group.begin(), group.end(), [](const Finding* a, const Finding* b) {
    return std::tie(b->importance, a->subject) < std::tie(a->importance, b->subject);
  });
  std::vector<std::string> names;
  for (Finding* finding : group) {
    names.push_back(finding->subject);
    finding->under = lead.key();
    lead.severity = std::max(lead.severity, finding->severity);
    lead.importance = std::max(lead.importance, finding->importance);
  }
  lead.summary += " It concerns " + join_some(names, 5) + '.';
}

void add_lead(Finding lead, const Group& group, Report& report) {
  lead.evidence.push_back({"jobs", say("Jobs"), std::ssize(group)});
  if (lead.severity == Severity::info) {
    for (Finding* finding : group) finding->severity = Severity::info;
  }
  put_under(lead, group);
  report.findings.push_back(std::move(lead));
}

/// Jobs that were cancelled or did not run as the system went down. Both missed runs and late starts may have
/// shown that time.
void group_by_downtime(Report& report) {
  constexpr std::size_t fewest = 3;
  constexpr Seconds slack = 15 * one_minute;
  std::set<std::string> times;
  std::erase_if(report.findings, [&](const Finding& each) {
    return each.rule.id == rules::job_silence.id && !times.insert(each.subject).second;
  });
  for (Finding& silence : report.findings) {
    if (silence.rule.id != rules::job_silence.id) continue;
    Group hit = ordinary(rules::job_failing, report);
    for (Finding* missed : ordinary(rules::job_missed_run, report)) hit.push_back(missed);
    std::erase_if(hit, [&](const Finding* each) {
      return each->since < silence.focus.from - slack || each->since > silence.focus.to + slack;
    });
    if (hit.size() >= fewest) put_under(silence, hit);
  }
}

/// Many jobs that are due at once wait for the same thing.
void group_overdue(const Context& context, Report& report) {
  const Snapshot& data = context.data;
  Group due;
  for (Finding& finding : report.findings) {
    if (finding.rule.id == rules::job_overdue.id && finding.under.empty() &&
        finding.importance < importance::critical_job && data.local(context.now) - finding.since <= one_day)
      due.push_back(&finding);
  }
  const Group crowd = largest_crowd(due, one_day / 2);
  if (crowd.empty()) return;
  std::vector<std::string> active;
  for (const JobRun& run : context.facts.present_runs()) {
    if (run.status == JobStatus::running) active.push_back(data.text(run.name));
  }
  add_lead(
      {rules::job_common_cause,
       Severity::warning,
       "did not start",
       fmt::format("{} due and have not started, the first since {}. Active now: {}.",
                   counted(std::ssize(crowd), "job is", "jobs are"), format_time(crowd.front()->since),
                   active.empty() ? "none" : join_some(active, 5)),
       {{"planned", say("The first was due"), crowd.front()->since}},
       say("Look in SM66 for free background processes, and at the jobs that hold the others. If some are "
           "free, check in SM37 whether the jobs' target server is running.")},
      crowd, report);
}

/// It is of class A, or has lost half an hour.
bool is_weighty(const Finding* slower) {
  const auto seconds = [&](const char* fact) { return std::get<std::int64_t>(slower->fact(fact).data); };
  return slower->fact("job_class").exact() == "A" ||
         seconds("recent_median_s") - seconds("early_median_s") >= 30 * one_minute;
}

void group_slowing(const Context& context, Report& report) {
  const LocalTime now = context.data.local(context.now);
  const auto is_in_close = [&](LocalTime since) {
    return is_near_month_end(since) && is_near_month_end(now) && now - since < 2 * one_week;
  };
  Group slower = ordinary(rules::job_slowing, report);
  std::erase_if(slower,
                [](const Finding* each) { return is_weighty(each) && !each->fact("growing").empty(); });
  Group crowd = largest_crowd(slower, one_week);
  // The first and last days of a close show in only a few jobs.
  if (crowd.empty()) {
    std::erase_if(slower, [&](const Finding* each) { return is_weighty(each) || !is_in_close(each->since); });
    crowd = largest_crowd(slower, 2 * one_week, 2);
  }
  if (crowd.empty()) return;
  const LocalTime since = crowd[crowd.size() / 2]->since;
  const bool month_end = is_in_close(since);
  add_lead(
      {rules::job_common_cause,
       month_end ? Severity::info : Severity::warning,
       month_end ? "slower at month end" : "slower",
       fmt::format("{} have been slower since about {}.{}", counted(std::ssize(crowd), "job"),
                   format_day(since.day()),
                   month_end
                       ? " That is around the end of the month, so the month-end closing is the likely cause."
                       : ""),
       {{"slow_since", say("Slower since"), since}},
       month_end ? "Nothing, if they are back to their usual runtimes after the closing."
                 : "Look for what changed for all of them on that day: a transport, the database, or "
                   "the hardware."},
      crowd, report);
}

void group_missed_runs(Report& report) {
  const Group crowd = largest_crowd(ordinary(rules::job_missed_run, report), one_day);
  if (crowd.empty()) return;
  const LocalTime since = crowd.front()->since;
  add_lead(
      {rules::job_common_cause,
       Severity::warning,
       "did not run",
       fmt::format("{} missed runs within a day, from {}.", counted(std::ssize(crowd), "job"),
                   format_time(since)),
       {{"first_missed", say("From"), since}},
       say("If that day was a holiday, nothing. Else check the external scheduler and its connection, and "
           "whether jobs were suspended.")},
      crowd, report);
}

/// Shortages at many times of day say one thing: there are too few processes.
void group_shortages(Report& report) {
  constexpr std::size_t many = 3;
  const Group shortages = ordinary(rules::job_saturation, report);
  if (shortages.size() < many) return;
  const Finding* const worst =
      *std::max_element(shortages.begin(), shortages.end(),
                        [](const Finding* a, const Finding* b) { return a->impact < b->impact; });
  for (Finding* finding : shortages) {
    if (finding->subject != worst->subject) finding->under = worst->key();
  }
}

/// Of two findings on one job, `lead` stands for both unless it is the less severe.
void pair_up(Rule lead, Rule other, std::string_view job_fact, Report& report) {
  std::map<std::string, Finding*> leads;
  for (Finding& finding : report.findings) {
    if (finding.rule.id == lead.id && finding.severity > Severity::info && finding.under.empty())
      leads[finding.subject] = &finding;
  }
  for (Finding& finding : report.findings) {
    if (finding.rule.id != other.id || !finding.under.empty()) continue;
    const auto found = leads.find(job_fact.empty() ? finding.subject : finding.fact(job_fact).exact());
    if (found == leads.end() || found->second->fact("client").exact() != finding.fact("client").exact())
      continue;
    if (found->second->severity < finding.severity) {
      found->second->under = finding.key();
    } else {
      finding.under = found->second->key();
    }
  }
}

}  // namespace

void group_by_cause(const Context& context, Report& report) {
  pair_up(rules::job_chain_blocked, rules::job_failing, "", report);
  pair_up(rules::job_failing, rules::housekeeping_failing, "job", report);
  for (const Rule& cause : {rules::job_failing, rules::job_missed_run, rules::job_overdue,
                            rules::job_suspect_running, rules::job_stale_running, rules::job_long_running})
    pair_up(rules::job_deadline, cause, "", report);
  group_by_downtime(report);
  group_overdue(context, report);
  group_slowing(context, report);
  group_missed_runs(report);
  group_shortages(report);
}

}  // namespace basiscope
