#include "checks/jobs.hpp"
#include "jobs/causes.hpp"

namespace basiscope {
namespace {

/// The most findings of a rule whose times lie within `span`, if they are too many for chance.
FindingGroup largest_crowd(FindingGroup findings, Seconds span, std::ptrdiff_t fewest = 5) {
  std::stable_sort(findings.begin(), findings.end(),
                   [](const JobFinding* a, const JobFinding* b) { return a->since < b->since; });
  FindingGroup largest;
  for (auto first = findings.begin(), last = first; first != findings.end(); ++first) {
    while (last != findings.end() && (*last)->since - (*first)->since <= span) ++last;
    if (last - first >= std::max(fewest, std::ssize(largest) + 1)) largest.assign(first, last);
  }
  return largest;
}

void add_lead(JobFinding lead, const FindingGroup& group, JobFindings& findings) {
  lead.evidence.push_back({"jobs", say("Jobs"), std::ssize(group)});
  if (lead.severity == Severity::info) {
    for (JobFinding* finding : group) finding->severity = Severity::info;
  }
  put_under(lead, group);
  findings.push_back(std::move(lead));
}

/// Many jobs that are due at once wait for the same thing.
void group_overdue(const Context& context, JobFindings& findings) {
  const Snapshot& data = context.data;
  FindingGroup due;
  for (JobFinding& finding : findings) {
    if (finding.rule.id == rules::job_overdue.id && finding.under.empty() &&
        finding.importance < importance::critical_job && data.local(context.now) - finding.since <= one_day)
      due.push_back(&finding);
  }
  const FindingGroup crowd = largest_crowd(due, one_day / 2);
  if (crowd.empty()) return;
  std::vector<std::string> active;
  for (const JobRun& run : context.facts.present_runs()) {
    if (run.status == JobStatus::running) active.push_back(data.text(run.name));
  }
  const LocalTime since = crowd.front()->since;
  JobFinding lead{{rules::job_common_cause, Severity::warning, "did not start"}};
  lead.summary =
      say("{jobs} jobs are due and have not started, the first since {time}.", crowd.size(), since);
  lead.summary.add(active.empty() ? say("Active now: none.") : say("Active now: {jobs}.", listed(active, 5)));
  lead.evidence = {{"planned", say("The first was due"), since}};
  lead.action =
      say("Look in SM66 for free background processes, and at the jobs that hold the others. If some are "
          "free, check in SM37 whether the jobs' target server is running.");
  add_lead(std::move(lead), crowd, findings);
}

void group_slowing(const Context& context, JobFindings& findings) {
  const LocalTime now = context.data.local(context.now);
  const auto is_in_close = [&](LocalTime since) {
    return is_near_month_end(since) && is_near_month_end(now) && now - since < 2 * one_week;
  };
  FindingGroup slower = ordinary_warnings(rules::job_slowing, findings);
  std::erase_if(slower, [](const JobFinding* each) { return each->is_weighty && each->is_growing; });
  FindingGroup crowd = largest_crowd(slower, one_week);
  // The first and last days of a close show in only a few jobs.
  if (crowd.empty()) {
    std::erase_if(slower,
                  [&](const JobFinding* each) { return each->is_weighty || !is_in_close(each->since); });
    crowd = largest_crowd(slower, 2 * one_week, 2);
  }
  if (crowd.empty()) return;
  const LocalTime since = crowd[crowd.size() / 2]->since;
  const bool month_end = is_in_close(since);
  JobFinding lead{{rules::job_common_cause, month_end ? Severity::info : Severity::warning,
                   month_end ? "slower at month end" : "slower"}};
  lead.summary =
      say("{jobs} jobs have been slower since about {day}.", crowd.size(), Value::date(since.day()));
  if (month_end)
    lead.summary.add(
        say("That is around the end of the month, so the month-end closing is the likely cause."));
  lead.evidence = {{"slow_since", say("Slower since"), since}};
  lead.action = month_end ? say("Nothing, if they are back to their usual runtimes after the closing.")
                          : say("Look for what changed for all of them on that day: a transport, the "
                                "database, or the hardware.");
  add_lead(std::move(lead), crowd, findings);
}

void group_missed_runs(JobFindings& findings) {
  const FindingGroup crowd = largest_crowd(ordinary_warnings(rules::job_missed_run, findings), one_day);
  if (crowd.empty()) return;
  const LocalTime since = crowd.front()->since;
  JobFinding lead{{rules::job_common_cause, Severity::warning, "did not run"}};
  lead.summary = say("{jobs} jobs missed runs within a day, from {time}.", crowd.size(), since);
  lead.evidence = {{"first_missed", say("From"), since}};
  lead.action =
      say("If that day was a holiday, nothing. Else check the external scheduler and its connection, and "
          "whether jobs were suspended.");
  add_lead(std::move(lead), crowd, findings);
}

void find_common_causes(const Context& context, JobFindings& findings) {
  group_overdue(context, findings);
  group_slowing(context, findings);
  group_missed_runs(findings);
}

}  // namespace

const Rule rules::job_common_cause{
    .id = "job.common_cause",
    .title = say("Many jobs at once"),
    .area = "jobs",
    .link = {say("Open the runs"), "runs"},
    .role = Rule::Role::summary,
    .is_about_jobs = true,
    .manual =
        "Five or more jobs became slower within a week, missed runs within a day, or are overdue together. "
        "They probably have [one cause](morning.md#one-cause-one-entry), so their findings are shown beneath "
        "this one, which is as severe as the worst of them. A job that the config calls critical keeps its "
        "own finding. If the jobs became slower at the turn of a month, the finding is only a note."};

const JobCheck checks::job_common_cause{.morning = say("many jobs"), .on_findings = find_common_causes};

}  // namespace basiscope
