#include "checks/jobs.hpp"
#include "jobs/failure_reason.hpp"
#include "jobs/outcomes.hpp"

namespace basiscope {
namespace {

/// SM37 shows no date for it, so it may be of any day that the list covers.
std::optional<JobFinding> check_cancelled_unstarted(const WorkCase& job) {
  std::int64_t count = 0;
  const JobRun* cancelled = nullptr;
  for (const JobRun* run : job.work.cancelled) {
    if (!run->when() && count++ == 0) cancelled = run;
  }
  if (cancelled == nullptr || !job.context.data.has_job_field("STRTTIME")) return std::nullopt;
  // That rule has more to say, since it knows when.
  if (checks::job_unreliable.on_work(job)) return std::nullopt;
  JobFinding finding = job.finding(
      rules::job_failing, job.is_private(*cancelled) ? Severity::info : Severity::warning, *cancelled);
  finding.summary =
      say("{runs:# run was|# runs were} cancelled before starting. The export does not say when.", count);
  finding.evidence.push_back({"unstarted", say("Cancelled before starting"), count});
  finding.action = say("Read the job log in SM37. Ask its owner whether the run must be made up.");
  return finding;
}

Message how_to_repeat(const Work& work) {
  if (work.shares_name)
    return say(
        "Other work has this name too, so find by the job count which run it was. Fix the cause, then agree "
        "with its owner whether it must be repeated.");
  switch (work.habit.kind) {
    case JobKind::regular:
    case JobKind::month_end:
      return say(
          "Fix the cause. If an external scheduler starts the job, repeat the run there, so that what "
          "follows it starts too.");
    case JobKind::triggered:
      return say(
          "Fix the cause, then agree with the owner whether the run must be repeated: its event does not "
          "come again by itself.");

    default: return say("Fix the cause, then agree with the owner whether the failed runs must be repeated.");
  }
}

Message describe_failures(const Outcomes& outcomes, const WorkCase& job) {
  const Context& context = job.context;
  const Value latest = context.time(outcomes.last_failure->when());
  const bool others_finished = outcomes.last_success != nullptr && outcomes.streak > 0 &&
                               outcomes.last_success->when() >= outcomes.streak_start->when();
  if (others_finished || (job.work.shares_name && outcomes.streak == 1))
    return (outcomes.streak == 1
                ? say("Its run of {time} was cancelled.", latest)
                : say("{runs} of its runs were cancelled, the latest at {time}.", outcomes.streak, latest))
        .add(say("No later run is known to have done the same work."));
  if (outcomes.streak > 1)
    return say("Its last {runs} runs were cancelled, the first of them at {time}.", outcomes.streak,
               context.time(outcomes.streak_start->when()));
  if (outcomes.is_flaky())
    return say("{failures} of its last {runs} runs were cancelled, the latest at {time}.", outcomes.failures,
               outcomes.runs, latest);
  return outcomes.last_failure->start
             ? say("Its latest run, at {time}, was cancelled.", latest)
             : say("Its latest run, at {time}, was cancelled before it started.", latest);
}

std::optional<JobFinding> check_failing(const WorkCase& job) {
  const Outcomes outcomes = latest_outcomes(job);
  if (!is_failing_now(job, outcomes)) return check_cancelled_unstarted(job);
  const Context& context = job.context;
  const JobRun& failure = *outcomes.last_failure;
  const bool critical = static_cast<double>(outcomes.streak) >= job.value_of(failing_critical_runs);
  const FailureKind kind = failure_kind(failure, context.data);
  const bool is_minor = job.is_private(failure) && (!critical || kind == FailureKind::by_hand);
  JobFinding finding = job.finding(rules::job_failing,
                                   is_minor   ? Severity::info
                                   : critical ? Severity::critical
                                              : Severity::warning,
                                   failure);
  const Message reason = failure_reason(failure, context.data);
  finding.summary = describe_failures(outcomes, job).add(log_says(reason));
  finding.add_evidence(
      {{"failures_in_a_row", say("Cancelled in a row"), outcomes.streak},
       {"recent_failures", say("Cancelled among the last {runs}", outcomes.runs), outcomes.failures},
       {"last_failure", say("Latest failure"), context.time(failure.when())},
       {"job_count", say("Its job count"), failure.count.text()},
       {"last_success", say("Latest success"),
        outcomes.last_success != nullptr ? context.time(outcomes.last_success->when()) : Value()},
       {"reason", say("Reason in the log"), reason}});
  finding.action = is_minor         ? say("It was started ad hoc, so leave it to whoever scheduled it.")
                   : reason.empty() ? say("Read the job log of that run in SM37, and any dump in ST22.")
                   : kind == FailureKind::dump ? say("Read the dump of that time in ST22.")
                                               : say("Take the log's message from SM37 to the job's owner.");
  if (!is_minor) finding.action.add(how_to_repeat(job.work));
  finding.to_do.when = context.data.local(failure.when());
  finding.since = context.data.local(last_seen(failure));
  finding.impact = static_cast<double>(outcomes.streak * Outcomes::window + outcomes.failures);
  return finding;
}

}  // namespace

/// A run was cancelled, and no later run of the same work has finished. It is also raised if the job failed
/// on three separate occasions in its last ten runs. The latest failure must be recent: it counts for
/// `failing_recent_days`, and for twice as long if several runs in a row were cancelled. For a job that has
/// a period or is critical it counts for two weeks, and for at least one and a half periods. A run that was
/// cancelled before it started counts too. The finding is critical from `failing_critical_runs` cancelled
/// runs in a row, or if the config calls the job critical. It can be a note if a user started the job ad
/// hoc.
const Rule rules::job_failing{
    .id = "job.failing",
    .title = say("Job is failing"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .thresholds = {&failing_critical_runs, &failing_recent_days},
    .is_about_jobs = true,
    .manual =
        "A recent run was cancelled, and no later run has done the same work. Three separate failures in the "
        "last ten runs also count. It is critical from `failing_critical_runs` cancellations in a row."};

const JobCheck checks::job_failing{.morning = say("failed"), .on_work = check_failing};

}  // namespace basiscope
