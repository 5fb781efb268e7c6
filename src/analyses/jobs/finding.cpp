#include "jobs/finding.hpp"

#include "jobs/failure_reason.hpp"

namespace basiscope {

JobFinding finding_on(const JobRun& run, const Rule& rule, Severity severity, const Context& context) {
  const Snapshot& data = context.data;
  std::vector<std::string> programs;
  for (const JobStep& step : steps_of(run, data)) {
    const std::string program = data.text(step.program);
    if (std::count(programs.begin(), programs.end(), program) == 0) programs.push_back(program);
  }
  const JobDefinition& definition = data.definition(run);
  const JobDuty duty = duty_of(data.names[run.name], context.facts.system.jobs.duties);
  JobFinding finding{{rule,
                      duty.critical && severity == Severity::warning ? Severity::critical : severity,
                      data.text(run.name),
                      {},
                      {{"owner", say("Owner"), duty.owner},
                       {"client", say("Client"), context.text(definition.client)},
                       {"scheduler", say("Scheduled by"), context.text(definition.scheduler)},
                       {"programs", say("Programs"), listed(programs, 4)},
                       {"job_class", say("Class"), context.text(definition.job_class)}}},
                     &run};
  finding.to_do.owner = duty.owner;
  if (!duty.owner.empty()) {
    finding.owner = verbatim(duty.owner);
  } else if (definition.scheduler != Name::none) {
    // Nothing in the exports shows that the user is a person, who could be asked.
    finding.owner = say("Basis (it was scheduled under the user {user})", context.text(definition.scheduler));
  }
  finding.importance = (duty.critical ? importance::critical_job : 0) +
                       (data.names[definition.job_class] == "A" ? importance::class_a : 0);
  const FailureKind failure = run.status == JobStatus::aborted ? failure_kind(run, data) : FailureKind::other;
  if (failure != FailureKind::other)
    finding.importance += failure == FailureKind::dump ? importance::dump : importance::cancelled_by_hand;
  return finding;
}

JobFinding finding_on(const JobRun& run, const Habit& habit, const Rule& rule, Severity severity,
                      const Context& context) {
  JobFinding finding = finding_on(run, rule, severity, context);
  finding.evidence.push_back({"kind", say("Kind of job"), label_of(habit.kind)});
  if (habit.period > 0 || habit.kind == JobKind::triggered) finding.importance += importance::expected_to_run;
  return finding;
}

}  // namespace basiscope
