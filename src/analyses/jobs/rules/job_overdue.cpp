#include "checks/jobs.hpp"
#include "sap/clock_changes.hpp"
#include "schedule/absence.hpp"
#include "schedule/chains.hpp"

namespace basiscope {
namespace {

/// Its planned start, or the end of its predecessor. Unknown while it waits for an event.
UtcTime due_at(const JobRun& run, const Facts& facts) {
  const Snapshot& data = facts.data;
  const bool awaits_event =
      data.definition(run).event != Name::none || !records_of(data.event_queue, run.key()).empty();
  if (!awaits_event || run.status != JobStatus::released) return run.planned;
  const JobRun* const before = facts.get<Chains>().predecessor_of(run);
  return before != nullptr && before->status == JobStatus::finished ? before->end : UtcTime();
}

std::optional<JobFinding> check_overdue(const WorkCase& job) {
  const Context& context = job.context;
  const Snapshot& data = context.data;
  const UtcTime deadline = job.known_until - scaled(job.value_of(overdue_minutes), one_minute);
  const JobRun* oldest = nullptr;
  std::int64_t count = 0;
  for (const JobRun* run : job.work.runs) {
    const UtcTime due = is_pending(run->status) ? due_at(*run, context.facts) : UtcTime();
    if (!due || due >= deadline ||
        least_time_until_now(due, job.known_until, data) <= job.known_until - deadline)
      continue;
    if (count++ == 0) oldest = run;
  }
  if (oldest == nullptr) return std::nullopt;

  const UtcTime due = due_at(*oldest, context.facts);
  const Seconds late = job.known_until - due;
  const bool ready = oldest->status == JobStatus::ready;
  const bool queue_known = data.coverage(TableId::time_queue).proves_absence() && oldest->count && !ready &&
                           due == oldest->planned;
  const bool unqueued = queue_known && records_of(data.time_queue, oldest->key()).empty();
  // A periodic job that does not start plans no successor, so all its later runs are lost too.
  const Seconds window = data.definition(*oldest).start_window;
  const bool has_lapsed = window > 0 && oldest->planned + window < job.known_until;
  const bool chain_stopped =
      job.habit.period > 0 && !job.habit.is_inferred() && (late > job.habit.period || has_lapsed);
  JobFinding finding =
      job.finding(rules::job_overdue, chain_stopped ? Severity::critical : Severity::warning, *oldest);
  finding.summary = say("It was due at {time}, and {delay} later it has not started.", context.time(due),
                        Value::seconds(late));
  if (count > 1) finding.summary.add(say("In all, {runs} runs are overdue.", count));
  finding.add_evidence(
      {{"job_count", say("Job count"), oldest->count.text()},
       {"status", say("Status"), status_term(oldest->status)},
       {"planned", say("Planned start"), context.time(due)},
       {"overdue_s", say("Overdue by"), Value::seconds(late)},
       {"delay_reason", say("Reason for delay"), context.text(data.definition(*oldest).delay_reason)},
       {"in_time_queue", say("In TBTCS"), when(queue_known, unqueued ? say("no") : say("yes"))}});
  if (has_lapsed) {
    finding.summary.add(say("It was not to start after {time}, so it will not start by itself.",
                            context.time(oldest->planned + window)));
    finding.action = say("Ask its owner whether it may still run. Then give it a new start time in SM37.");
  } else if (unqueued) {
    finding.summary.add(say("It is missing from TBTCS, the queue of time-based jobs."));
    finding.action =
        say("Release it again in SM37, and check the consistency of the job tables with RSBTCCNS.");
  } else if (ready) {
    finding.summary.add(say("It is ready and waits for a work process."));
    finding.action = say(
        "Look in SM50 or SM66 for a free background work process on its target server, and at what holds the "
        "others.");
  } else {
    finding.action =
        say("Check its start condition and target server in SM37, and in SM66 that this server has a free "
            "background work process. Then start it, or delete it if its owner no longer needs it.");
  }
  finding.since = finding.to_do.when = data.local(due);
  finding.impact = static_cast<double>(late);
  return finding;
}

}  // namespace

/// The job is released or ready, and has not started `overdue_minutes` after its planned start, or after its
/// predecessor has finished. Jobs that wait for an event, are suspended or were never released do not count.
/// The finding is critical if a periodic job is more than a whole period late or past its latest start,
/// because it then plans no further runs. It is also critical if the config calls the job critical.
const Rule rules::job_overdue{
    .id = "job.overdue",
    .title = say("Job is overdue"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .thresholds = {&overdue_minutes},
    .is_about_jobs = true,
    .manual =
        "A released job has not started `overdue_minutes` after it was due. It is critical if a periodic job "
        "is more than one period late or past its latest start, because it then plans no further runs."};

const JobCheck checks::job_overdue{.morning = say("did not start"), .on_work = check_overdue};

}  // namespace basiscope
