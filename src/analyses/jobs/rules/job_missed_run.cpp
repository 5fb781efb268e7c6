#include "checks/jobs.hpp"
#include "facts/complete_runs.hpp"
#include "jobs/missed_runs.hpp"
#include "schedule/chains.hpp"

namespace basiscope {
namespace {

JobFinding missed_run_finding(const Absence& job, const Context& context) {
  const std::vector<MissedSlots>& gaps = job.gaps;
  const MissedSlots& latest = gaps.back();
  std::int64_t missed = 0;
  for (const MissedSlots& gap : gaps) missed += gap.count;
  // Nobody has said that a job with an inferred period must run. So its gap matters only until it is back,
  // and its stop only for as long as it was seen running before.
  const Seconds longest = std::max(2 * one_week, 3 * job.habit.period);
  const Seconds matters_for =
      !job.habit.is_inferred() ? longest
      : latest.open_ended
          ? std::clamp(latest.after - job.first_slot, std::max(3 * job.habit.period, 4 * one_day), longest)
          : one_day;
  const bool recent =
      context.about(job.last_run->name).now - (latest.open_ended ? latest.after : latest.before) <=
      matters_for;
  JobFinding finding = finding_on(*job.last_run, job.habit, rules::job_missed_run,
                                  recent ? Severity::warning : Severity::info, context);
  const Message period = format_period(job.habit.period);
  const Value after = context.time(latest.after);
  if (job.lacks_successor) {
    finding.summary = say(
        "It should start {period}, but no run is released after that of {time}. SAP will not start it again.",
        period, after);
    finding.action =
        say("Look in SM37 whether its next run was deleted, suspended or set back to scheduled. If its owner "
            "still needs the job, release it or schedule it again in SM36.");
  } else if (job.has_undated_successor && latest.open_ended) {
    finding.summary =
        say("It has been running {period}, but not after {time}. A run is released, and the export does not "
            "say for when.",
            period, after);
    finding.action =
        say("Look at the start condition of the released run in SM37. If it is overdue, check its target "
            "server.");
  } else if (job.habit.kind == JobKind::triggered) {
    const JobRun* const before = context.facts.get<Chains>().predecessor_of(*job.last_run);
    finding.summary =
        before != nullptr
            ? say("It has been following {predecessor}, but has not run after {time}, although that job has "
                  "finished since.",
                  context.text(before->name), after)
            : say("An event has been starting it {period}, but the export has no run after {time}.", period,
                  after);
    finding.action =
        say("Look in SM37 whether it still waits for its event or predecessor, and ask its owner what should "
            "have started it.");
  } else if (latest.open_ended) {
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
  if (job.held_run != nullptr && latest.open_ended)
    finding.summary.add(say("Its next run has the status {status}.", status_term(job.held_run->status)));
  finding.add_evidence(
      {{"missed_runs", say("Runs missing"), missed},
       {"gaps", say("Gaps"), std::ssize(gaps)},
       {"period_s", say_as("of a periodic job", "Period"), Value::seconds(job.habit.period)},
       {"period_source", say("Period from"),
        job.habit.is_inferred() ? say("The spacing of its runs") : say("TBTCO")},
       {"first_missed", say("First missing run of the latest gap"), context.time(latest.slots.from)},
       {"last_before_gap", say("Last run before the latest gap"), after}});
  if (!recent && latest.open_ended)
    finding.excuse = say("It stopped more than {days} ago, so it is not a new problem.",
                         Days::of(matters_for / one_day * one_day));
  // The export shows that it came and went within days, as the jobs of a closing do.
  finding.is_only_excuse = !finding.excuse.empty() && job.habit.is_inferred() &&
                           latest.after - job.first_slot < 2 * one_week &&
                           job.first_slot - context.facts.get<runs_complete_from>() > 4 * one_day;
  if (!latest.open_ended) finding.importance -= importance::expected_to_run;
  finding.since = finding.to_do.when =
      context.data.local(latest.count > 0 ? latest.slots.from : latest.before);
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

/// A run that was due did not come, or a periodic job has no released successor and so has stopped. Where
/// the export cannot show the successor, a run counts as missing after `overdue_minutes` and up to an hour
/// more. Holidays do not count, nor do times at which the job usually rests. The finding is a warning while
/// the gap is recent, and later a note. A recent gap is critical if the config calls the job critical. With
/// BW's logs, the subject can be a process chain.
const Rule rules::job_missed_run{
    .id = "job.missed_run",
    .title = say("Periodic job missed runs"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .thresholds = {&overdue_minutes},
    .is_about_jobs = true,
    .manual =
        "A run that was [due](findings.md#when-a-run-is-due) did not come, or a periodic job has no released "
        "successor. Holidays do not count. An old gap is only a note."};

const JobCheck checks::job_missed_run{.morning = say("did not run"), .on_system = check_missed_runs};

}  // namespace basiscope
