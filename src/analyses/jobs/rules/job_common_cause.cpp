#include "checks/jobs.hpp"
#include "jobs/causes.hpp"

namespace basiscope {
namespace {

/// The most findings of a rule whose times lie within `span`, if they are too many for chance.
FindingGroup largest_crowd(FindingGroup findings, Seconds span, std::ptrdiff_t fewest = 5) {
  std::erase_if(findings, [](const JobFinding* each) { return !each->since; });
  std::stable_sort(findings.begin(), findings.end(),
                   [](const JobFinding* a, const JobFinding* b) { return a->since < b->since; });
  FindingGroup largest;
  for (auto first = findings.begin(), last = first; first != findings.end(); ++first) {
    while (last != findings.end() && (*last)->since - (*first)->since <= span) ++last;
    if (last - first >= std::max(fewest, std::ssize(largest) + 1)) largest.assign(first, last);
  }
  return largest;
}

JobFinding common_cause(Message subject) {
  JobFinding lead{{rules::job_common_cause, Severity::warning}};
  lead.word_subject(std::move(subject));
  return lead;
}

void add_lead(JobFinding lead, const FindingGroup& group, JobFindings& findings) {
  lead.evidence.push_back({"jobs", say("Jobs"), std::ssize(group)});
  put_under(lead, group, findings);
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
  JobFinding lead = common_cause(say("did not start"));
  lead.summary =
      say("{jobs} jobs are due and have not started, the first since {time}.", crowd.size(), since);
  lead.summary.add(active.empty() ? say("Active now: none.") : say("Active now: {jobs}.", listed(active, 5)));
  lead.evidence = {{"planned", say("The first was due"), since}};
  lead.action =
      say("Look in SM66 for free background processes, and at the jobs that hold the others. If some are "
          "free, check in SM37 whether the jobs' target server is running.");
  add_lead(std::move(lead), crowd, findings);
}

/// One warning stands for them, since each alone may be slow for a good reason. The date alone is no excuse.
void group_slowing(const Context& context, JobFindings& findings) {
  const LocalTime now = context.data.local(context.now);
  const auto is_in_close = [&](LocalTime since) {
    return is_near_month_end(since) && is_near_month_end(now) && now - since < 2 * one_week;
  };
  FindingGroup slower = ordinary_warnings({&rules::job_slowing}, findings);
  std::erase_if(slower, [](const JobFinding* each) { return each->stands_alone; });
  FindingGroup in_close = slower;
  std::erase_if(in_close, [&](const JobFinding* each) { return !is_in_close(each->since); });
  // A long run just before them makes a job seem slow for some days more than the others.
  FindingGroup crowd =
      largest_crowd(slower, one_week).empty() ? FindingGroup() : largest_crowd(slower, 2 * one_week);
  // The first and last days of a close show in only a few jobs.
  if (crowd.empty()) crowd = largest_crowd(in_close, 2 * one_week, 2);
  if (crowd.empty()) return;
  const LocalTime since = crowd[crowd.size() / 2]->since;
  const bool month_end = is_in_close(since);
  JobFinding lead = common_cause(month_end ? say("slower at month end") : say("slower"));
  lead.summary =
      say("{jobs} jobs have been slower since about {day}.", crowd.size(), Value::date(since.day()));
  lead.evidence = {{"slow_since", say("Slower since"), since}};
  lead.action =
      say("Look for what changed for all of them on that day: a transport, the database, or the hardware.");
  if (month_end) {
    lead.summary.add(
        say("That is at the turn of the month, but no earlier month end in the data shows them as slow."));
    lead.action.add(
        say("If the month-end closing is the cause, give them a month_end_factor in the config, or keep a "
            "history."));
  }
  for (JobFinding* each : crowd) {
    each->is_news = true;
    if (!each->is_weighty) each->severity = Severity::info;
  }
  add_lead(std::move(lead), crowd, findings);
}

/// Jobs that are cancelled within minutes, or found dead together, went down with their instance or database.
void group_restarts(JobFindings& findings) {
  constexpr std::ptrdiff_t fewest = 3;
  const auto next_crowd = [&] {
    return largest_crowd(ordinary_warnings({&rules::job_failing, &rules::job_chain_blocked}, findings),
                         3 * one_minute, fewest);
  };
  for (FindingGroup crowd = next_crowd(); !crowd.empty(); crowd = next_crowd()) {
    const LocalTime since = crowd.front()->since;
    JobFinding lead = common_cause(say("cancelled at {time}", since));
    lead.summary =
        say("{jobs} jobs were cancelled together at {time}, as in a restart.", crowd.size(), since);
    lead.evidence = {{"cancelled", say("Cancelled"), since}};
    lead.action =
        say("Read the system log of that time in SM21. Then agree with the owners which of the runs must be "
            "repeated.");
    lead.to_do.when = since;
    add_lead(std::move(lead), crowd, findings);
  }
  const FindingGroup dead = ordinary_warnings({&rules::job_stale_running}, findings);
  if (std::ssize(dead) < fewest) return;
  JobFinding lead = common_cause(say("died"));
  lead.summary =
      say("{jobs} jobs are shown as active and have no work process, as after a crash.", dead.size());
  lead.action =
      say("Read the system log in SM21, and let SM37 check the status of these jobs. Then agree with the "
          "owners which of the runs must be repeated.");
  add_lead(std::move(lead), dead, findings);
}

/// Jobs that began to fail within an hour and work again depend on the same thing.
void group_outages(JobFindings& findings) {
  const FindingGroup crowd = largest_crowd(ordinary_warnings({&rules::job_unreliable}, findings), one_hour);
  if (crowd.empty()) return;
  JobFinding lead = common_cause(say("failed for a time"));
  lead.summary = say("{jobs} jobs were cancelled again and again from {time} on, and work again.",
                     crowd.size(), crowd.front()->since);
  lead.action =
      say("Read some of their logs in SM37, and the system log of that time in SM21. Ask the owners whether "
          "the later runs have caught up.");
  add_lead(std::move(lead), crowd, findings);
}

void group_missed_runs(JobFindings& findings) {
  const FindingGroup crowd = largest_crowd(ordinary_warnings({&rules::job_missed_run}, findings), one_day);
  if (crowd.empty()) return;
  const LocalTime since = crowd.front()->since;
  JobFinding lead = common_cause(say("did not run"));
  lead.summary = say("{jobs} jobs missed runs within a day, from {time}.", crowd.size(), since);
  lead.evidence = {{"first_missed", say("From"), since}};
  lead.action =
      say("Check the external scheduler and its connection, and whether jobs were suspended. If that day was "
          "a holiday, add TFACS to the exports or the holiday to the config.");
  add_lead(std::move(lead), crowd, findings);
}

void find_common_causes(const Context& context, JobFindings& findings) {
  group_restarts(findings);
  group_outages(findings);
  group_overdue(context, findings);
  group_slowing(context, findings);
  group_missed_runs(findings);
}

}  // namespace

/// Five or more jobs became slower within a week, missed runs within a day, or are overdue together. Or
/// three or more were cancelled within three minutes, or are dead. They probably have one cause, so their
/// findings are shown beneath this one, which is as severe as the worst of them. A job that the config calls
/// critical keeps its own finding. Of jobs that became slower together, only those stay warnings that are of
/// class A or take six times as long.
const Rule rules::job_common_cause{.id = "job.common_cause",
                                   .title = say("Many jobs at once"),
                                   .area = "jobs",
                                   .link = {say("Open the runs"), "runs"},
                                   .role = Rule::Role::summary,
                                   .is_about_jobs = true,
                                   .manual =
                                       "Several jobs failed, missed runs or slowed down together, as after a "
                                       "restart. Their findings are shown beneath this one."};

const JobCheck checks::job_common_cause{.morning = say("many jobs"), .on_findings = find_common_causes};

}  // namespace basiscope
