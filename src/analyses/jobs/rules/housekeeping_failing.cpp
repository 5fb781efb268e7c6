#include "analysis/caution.hpp"
#include "checks/jobs.hpp"
#include "jobs/failure_reason.hpp"
#include "jobs/housekeeping.hpp"

namespace basiscope {
namespace {

std::optional<JobFinding> check_failing_program(const ProgramHealth& health, const Context& context) {
  if (health.state != ProgramHealth::State::failing) return std::nullopt;
  const HousekeepingProgram& program = *health.program;
  const JobRun& failure = *health.failure;
  const bool is_grave = program.need == HousekeepingProgram::Need::important && health.streak > 1;
  JobFinding finding = finding_on_program(health, rules::housekeeping_failing,
                                          is_grave ? Severity::critical : Severity::warning);
  finding.run = &failure;
  finding.same_as = Finding{.rule = rules::job_failing, .subject = context.data.text(failure.name)}.key();
  const Value job = context.text(failure.name);
  const Message reason = failure_reason(failure, context.data);
  finding.summary =
      health.streak == 1
          ? say("It {purpose}, but the latest run of job {job} was cancelled.", program.purpose, job)
          : say("It {purpose}, but the last {runs} runs of job {job} were cancelled.", program.purpose,
                health.streak, job);
  finding.summary.add(log_says(reason));
  finding.evidence = {{"job", say("Job"), job},
                      {"client", say("Client"), context.text(context.data.definition(failure).client)},
                      {"failures_in_a_row", say("Cancelled in a row"), health.streak},
                      {"last_failure", say("Latest failure"), context.time(failure.when())},
                      {"last_success", say("Latest success"),
                       health.last_success != nullptr ? context.time(health.last_success->when()) : Value()},
                      {"reason", say("Reason in the log"), reason}};
  finding.action =
      say("Read the log of {job} in SM37, and any dump in ST22. Fix the cause, then run it once to clear the "
          "backlog.",
          job);
  finding.action.add(caution_for(program.cleans, context.facts));
  finding.impact = static_cast<double>(health.streak);
  finding.to_do.when = context.data.local(failure.when());
  return finding;
}

}  // namespace

const Rule rules::housekeeping_failing{
    .id = "housekeeping.failing",
    .title = say("Housekeeping is failing"),
    .area = "jobs",
    .link = {say("Open its runs"), "runs?program={subject}"},
    .manual =
        "The latest run of a standard clean-up job was cancelled. Two cancellations in a row are critical "
        "for important programs such as RSBTCDEL2 and RSPO1041. If you accept `job.failing` for that job, "
        "you accept this finding too."};

const JobCheck checks::housekeeping_failing{.morning = say("failed"), .on_program = check_failing_program};

}  // namespace basiscope
