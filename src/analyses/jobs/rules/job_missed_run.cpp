#include "checks/jobs.hpp"
#include "jobs/missed_slots.hpp"

namespace basiscope {
namespace {

JobFinding missed_run_finding(const Absence& job, const Context& context) {
  const std::vector<MissedSlots>& gaps = job.gaps;
  const MissedSlots& latest = gaps.back();
  std::int64_t missed = 0;
  for (const MissedSlots& gap : gaps) missed += gap.count;
  // Nobody has said that a job with an inferred period must run, so its gap matters only until it is back.
  const Seconds matters_for =
      job.habit.is_inferred() && !latest.open_ended ? one_day : std::max(2 * one_week, 3 * job.habit.period);
  const bool recent = context.now - (latest.open_ended ? latest.after : latest.before) <= matters_for;
  JobFinding finding = finding_on(*job.last_run, job.habit, rules::job_missed_run,
                                  recent ? Severity::warning : Severity::info, context);
  const Message period = format_period(job.habit.period);
  const Value after = context.time(latest.after);
  if (latest.open_ended) {
    finding.summary =
        job.habit.is_inferred()
            ? say("It has been running {period}, but the export has no run after {time} and no planned one.",
                  period, after)
            : say("It should start {period}, but the export has no run after {time} and no planned one.",
                  period, after);
    finding.action = job.habit.is_inferred() && context.data.has_job_field("PERIODIC")
                         ? say("TBTCO gives it no period, so something else starts it. Look in the external "
                               "scheduler for why it was not submitted. If the job plans its own successor, "
                               "read its last log in SM37 and start it once.")
                         : say("Look in SM37 for a released successor. If there is none and its owner still "
                               "needs the job, schedule it again in SM36.");
  } else {
    finding.summary =
        job.habit.is_inferred()
            ? say("It has been running {period}, but {runs:# run is|# runs are} missing from the export.",
                  period, missed)
            : say("It should start {period}, but {runs:# run is|# runs are} missing from the export.", period,
                  missed);
    finding.summary.add(say("The latest gap is from {from} to {to}.", after, context.time(latest.before)));
    finding.action =
        say("Check in SM37 whether those runs were deleted, or whether the job was suspended or rescheduled "
            "then. Ask its owner whether their work must be made up.");
  }
  finding.add_evidence(
      {{"missed_runs", say("Runs missing"), missed},
       {"gaps", say("Gaps"), std::ssize(gaps)},
       {"period_s", say("Period"), Value::seconds(job.habit.period)},
       {"period_source", say("Period from"),
        job.habit.is_inferred() ? say("The spacing of its runs") : say("TBTCO")},
       {"first_missed", say("First missing run of the latest gap"), context.time(latest.slots.from)},
       {"last_before_gap", say("Last run before the latest gap"), after}});
  if (!latest.open_ended) finding.importance -= importance::expected_to_run;
  finding.since = finding.to_do.when = context.data.local(latest.slots.from);
  finding.impact = static_cast<double>(missed * job.habit.period);
  return finding;
}

JobFindings check_missed_runs(const JobCase& jobs) {
  JobFindings findings;
  for (const Absence& each : jobs.get<MissedRuns>().absences) {
    if (!each.gaps.empty()) findings.push_back(missed_run_finding(each, jobs.context));
  }
  return findings;
}

}  // namespace

const Rule rules::job_missed_run{
    .id = "job.missed_run",
    .title = say("Periodic job missed runs"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .thresholds = {&overdue_minutes},
    .is_about_jobs = true,
    .manual =
        "A periodic or regular job lacks runs within the time for which the system keeps its jobs, or it has "
        "stopped and no run is planned. After its latest run, the next does not count as missing before "
        "`overdue_minutes` have passed. Times at which the job usually rests, such as weekends, do not "
        "count. The finding is a "
        "warning while the gap is recent, and later a note. A recent gap is critical if the config calls the "
        "job critical."};

const JobCheck checks::job_missed_run{.morning = say("did not run"), .on_system = check_missed_runs};

}  // namespace basiscope
