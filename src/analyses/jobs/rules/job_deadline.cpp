#include "checks/jobs.hpp"
#include "jobs/deadlines.hpp"
#include "jobs/failure_reason.hpp"
#include "jobs/views/late_end.hpp"

namespace basiscope {
namespace {

/// `obstacle` is the job's own run, or the one that it waits for.
Message why_held_up(const JobRun& obstacle, bool is_own, const Context& context) {
  const Value job = context.text(obstacle.name);
  if (obstacle.status == JobStatus::running)
    return is_own ? say("Its run is active for far longer than usual.")
                  : say("It waits for {job}, which is active for far longer than usual.", job);
  if (obstacle.status != JobStatus::aborted)
    return is_own ? say("Its run is not released.") : say("It waits for {job}, which is not released.", job);
  const Message reason = failure_reason(obstacle, context.data);
  if (reason.empty())
    return is_own ? say("Its run was cancelled.") : say("It waits for {job}, which was cancelled.", job);
  return is_own ? say("Its run was cancelled: {reason}.", reason)
                : say("It waits for {job}, which was cancelled: {reason}.", job, reason);
}

Message why_late(const DeadlineState& state, const Context& context) {
  if (state.run == nullptr) return say("The export has no run for that day.");
  if (state.obstacle != nullptr) return why_held_up(*state.obstacle, state.obstacle == state.run, context);
  const bool has_finished = state.run->status == JobStatus::finished;
  if (const auto late = has_finished && state.run->start && state.run->end
                            ? explain_end(*state.run, context.now, context.facts)
                            : std::nullopt)
    return describe_late_end(*late, context);
  if (has_finished) return say("It ended at {time}.", context.time(state.end));
  return say("By the usual runtimes it will end at {time}.", context.time(state.end));
}

JobFinding deadline_finding(const DeadlineState& state, const JobRun& run, const Context& context) {
  JobFinding finding = finding_on(run, rules::job_deadline, Severity::warning, context);
  const bool missed = state.outcome == DeadlineState::Outcome::missed;
  const LocalTime deadline = context.data.local(state.deadline);
  const Message why = why_late(state, context);
  finding.summary =
      (missed ? say("It should have ended by {time}.", deadline) : say("It must end by {time}.", deadline))
          .add(why);
  finding.add_evidence({{"deadline", say("Deadline"), deadline},
                        {"state", say("State"), missed ? say("missed") : say("at risk")},
                        {"end", say("End, real or expected"), context.time(state.end)},
                        {"reason", say("Why"), why}});

  finding.action =
      finding.to_do.owner.empty() ? say("Tell its owner.") : say("Tell {owner}.", finding.to_do.owner);
  finding.action.add(
      state.end ? say("The report on this job shows which step of its chain took the time, and which jobs "
                      "held the processes. Start that step earlier, or make it shorter.")
                : say("Look the job up in SM37, remove the cause, and agree when the run is made up."));
  finding.to_do.what = missed ? say("deadline missed") : say("deadline at risk");
  finding.to_do.when = deadline;
  finding.importance += importance::blocks_others;
  if (state.obstacle != nullptr && state.obstacle != state.run)
    finding.under =
        JobFinding{{.rule = rules::job_chain_blocked, .subject = context.data.text(state.obstacle->name)}}
            .key();
  return finding;
}

JobFindings check_deadlines(const JobCase& jobs) {
  JobFindings findings;
  for (const JobDeadlines& each : jobs.get<selected_deadlines>()) {
    const auto late = std::max_element(
        each.states.rbegin(), each.states.rend(),
        [](const DeadlineState& a, const DeadlineState& b) { return a.outcome < b.outcome; });
    if (late != each.states.rend() && late->outcome >= DeadlineState::Outcome::at_risk)
      findings.push_back(
          deadline_finding(*late, late->run != nullptr ? *late->run : *each.last_run, jobs.context));
  }
  return findings;
}

}  // namespace

/// The config gives the job a deadline. The job has missed its latest deadline, or will miss the next one if
/// it takes as long as usual. The finding is a warning, and is critical if the config calls the job
/// critical.
const Rule rules::job_deadline{
    .id = "job.deadline",
    .title = say("Job misses its deadline"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .role = Rule::Role::separate,
    .is_about_jobs = true,
    .manual =
        "The job has missed its [deadline](morning.md#owners-critical-jobs-and-deadlines), or will miss the "
        "next one if it takes as long as usual."};

const JobCheck checks::job_deadline{.morning = say("deadline"), .on_system = check_deadlines};

}  // namespace basiscope
