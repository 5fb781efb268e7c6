#include "analysis/caution.hpp"
#include "checks/jobs.hpp"
#include "jobs/housekeeping.hpp"

namespace basiscope {
namespace {

std::optional<JobFinding> check_missing_program(const ProgramHealth& health, const Context& context) {
  if (health.state != ProgramHealth::State::missing) return std::nullopt;
  const HousekeepingProgram& program = *health.program;
  const CleanUpHealth& all = context.facts.get<CleanUpHealth>();
  Severity severity =
      program.need == HousekeepingProgram::Need::important ? Severity::warning : Severity::info;
  const std::vector<std::string>& unknown = all.jobs_without_steps;
  if (program.cleans && unknown.empty()) severity = Severity::critical;
  JobFinding finding = finding_on_program(health, rules::housekeeping_missing, severity);
  finding.summary =
      say("It {purpose} and should run {period}.", program.purpose, format_period(program.period));
  finding.summary.add(
      health.last_start
          ? say("It last ran at {time}, and no run is planned.", context.time(health.last_start))
          : say("No job has run it in the {days} that the step data covers.", Days::of(all.covered)));
  if (!unknown.empty())
    finding.summary.add(say("But TBTCP lacks the steps of {jobs}, which may run it.", listed(unknown, 3)));
  finding.evidence = {{"covered_days", say("Step data covers"), Days::of(all.covered)},
                      {"period_s", say("Standard period"), Value::seconds(program.period)},
                      {"standard_job", say("Standard job"), program.standard_job},
                      {"alternative", say("Also looked for"), program.alternative},
                      {"last_start", say("Last run"), context.time(health.last_start)}};
  finding.action =
      say("Check in SM37 that no job runs it, in case the export was filtered. Then schedule the standard "
          "job {job} in SM36; on S/4HANA, see SJOBREPO.",
          program.standard_job);
  if (program.cleans) finding.action.add(say("Agree the retention with audit before its first run."));
  finding.action.add(caution_for(program.cleans, context.facts));
  return finding;
}

}  // namespace

/// No job has run one of SAP's standard clean-up programs, and no run is planned, although the exported
/// steps cover about two of the program's periods. The finding is critical for the programs that delete old
/// jobs and old spool requests. It is never critical while some job has no steps in the export, because that
/// job may run the program. It is a warning for the other important programs, and a note for the rest.
const Rule rules::housekeeping_missing{
    .id = "housekeeping.missing",
    .title = say("Housekeeping is not running"),
    .area = "jobs",
    .manual =
        "No job runs one of SAP's standard clean-up programs, and none is planned. This is critical for jobs "
        "and spool. The check needs TBTCP."};

const JobCheck checks::housekeeping_missing{.morning = not_in_the_morning,
                                            .on_program = check_missing_program};

}  // namespace basiscope
