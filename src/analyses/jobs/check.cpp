#include "jobs/check.hpp"

#include <set>

#include "facts/complete_runs.hpp"
#include "facts/observed_retention.hpp"
#include "jobs/causes.hpp"
#include "jobs/failure_reason.hpp"
#include "jobs/housekeeping.hpp"
#include "jobs/process_chain.hpp"
#include "jobs/survey.hpp"
#include "schedule/shortage.hpp"
#include "schedule/silence.hpp"
#include "util/parallel.hpp"

namespace basiscope {

namespace {

/// A fact: those under which scheduled work runs, or that of others. They are no persons.
std::set<Name> technical_users(const Facts& facts) {
  std::set<Name> users;
  for (const JobRuns runs : facts.data.jobs) {
    // A person may have tried a schedule once.
    const JobDefinition& job = facts.data.definition(runs.back());
    if (runs.size() > 2 && (job.period > 0 || job.event != Name::none || job.user != job.scheduler))
      users.insert(job.user);
  }
  users.erase(Name::none);
  return users;
}

}  // namespace

bool WorkCase::is_private(const JobRun& run) const {
  // A smaller export is a selection, whose jobs were chosen because they matter.
  constexpr std::size_t jobs_of_a_whole_system = 100;
  const Snapshot& data = context.data;
  const JobDefinition& definition = data.definition(run);
  const JobDuty duty = duty_of(data.names[run.name], context.facts.system.jobs.duties);
  if (habit.kind != JobKind::ad_hoc || duty.critical || !duty.owner.empty() ||
      data.names[definition.job_class] == "A")
    return false;
  if (const FailureKind kind = failure_kind(run, data); kind != FailureKind::other)
    return kind == FailureKind::by_hand;
  return data.jobs.size() >= jobs_of_a_whole_system &&
         (definition.user == Name::none || definition.user == definition.scheduler) &&
         !context.facts.get<technical_users>().contains(definition.user);
}

JobFindings run_checks(const JobCase& jobs) {
  const Context& context = jobs.context;
  // The late starts take longest, so the other thread also prepares what they need last.
  parallel_for(2, context.threads, [&](std::size_t part) {
    if (part == 0) return static_cast<void>(context.facts.get<LateStarts>());
    jobs.get<Survey>();
    context.facts.get<runs_complete_from>();
    context.facts.get<find_silences>();
    if (!jobs.filter.active()) observed_retention(context.facts, Area::jobs);
  });
  JobFindings findings = jobs.get<Survey>().findings;
  if (!jobs.filter.active()) check_housekeeping(context, jobs.chosen_checks, {}, findings);
  for (const JobCheck* check : jobs.chosen_checks) {
    if (check->on_system == nullptr) continue;
    for (JobFinding& finding : check->on_system(jobs)) findings.push_back(std::move(finding));
  }
  group_by_cause(findings, context);
  for (JobFinding& finding : context.data.has_chain_logs() ? jobs.get<ChainCase>().findings() : JobFindings())
    findings.push_back(std::move(finding));
  for (const JobCheck* check : jobs.chosen_checks) {
    if (check->on_findings != nullptr) check->on_findings(context, findings);
  }
  return findings;
}

}  // namespace basiscope
