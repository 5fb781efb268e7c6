#include "checks/jobs.hpp"
#include "jobs/failure_reason.hpp"
#include "jobs/outcomes.hpp"
#include "schedule/chains.hpp"

namespace basiscope {
namespace {

/// A later run of the job has finished, and so has what followed it.
bool is_made_up(const JobRun& cancelled, const std::vector<const JobRun*>& waiting, const Chains& chains,
                const Snapshot& data) {
  const auto same_work = [&](const JobRun* run) {
    const JobRuns runs = data.runs_of(run->name);
    return std::any_of(runs.rbegin(), runs.rend(), [&](const JobRun& later) {
      return later.status == JobStatus::finished && later.start > cancelled.when() &&
             data.definition(later).client == data.definition(*run).client &&
             (chains.predecessor_of(later) == nullptr ||
              chains.first_of(later).name == chains.first_of(cancelled).name);
    });
  };
  return same_work(waiting.front()) &&
         habit_of(split_into_series(std::array{data.runs_of(cancelled.name)}, data).front(), data).kind !=
             JobKind::shared;
}

JobFinding blocked_finding(const JobRun& cancelled, const std::vector<const JobRun*>& waiting, bool current,
                           const Context& context) {
  const Snapshot& data = context.data;
  std::vector<std::string> names;
  bool matters = false;
  for (const JobRun* run : waiting) {
    names.push_back(data.text(run->name));
    matters = matters || duty_of(names.back(), context.facts.system.jobs.duties).critical ||
              data.names[data.definition(*run).job_class] == "A";
  }
  JobFinding finding = finding_on(cancelled, rules::job_chain_blocked,
                                  !current  ? Severity::info
                                  : matters ? Severity::critical
                                            : Severity::warning,
                                  context);
  const Message reason = failure_reason(cancelled, data);
  finding.summary =
      say("It was cancelled at {time}, and {count:# job still waits|# jobs still wait} for it: {jobs}.",
          context.time(std::max(cancelled.when(), cancelled.end)), waiting.size(), listed(names, 5))
          .add(log_says(reason));
  finding.to_do.when = data.local(cancelled.when());
  finding.to_do.why = say("Its run of {time} was cancelled.", finding.to_do.when).add(reason);
  finding.to_do.waiting = listed(names, 20);
  finding.add_evidence({{"job_count", say("Its job count"), cancelled.count.text()},
                        {"last_failure", say("Cancelled run"), context.time(cancelled.when())},
                        {"blocked_jobs", say("Jobs that wait"), std::ssize(waiting)},
                        {"blocked", say("Waiting"), finding.to_do.waiting},
                        {"reason", say("Reason in the log"), reason}});
  finding.action =
      current ? say("Read its log in SM37 and fix the cause. The others wait for this very run, so a repeat "
                    "does not start them: agree with their owners, then start them in their order.")
              : say("These runs will never start. Ask their owners whether their work was made up, before "
                    "you delete them in SM37.");
  finding.importance += importance::blocks_others + importance::expected_to_run;
  finding.impact = static_cast<double>(waiting.size());
  return finding;
}

/// One finding for each job whose cancellation keeps others waiting.
JobFindings check_chains(const JobCase& jobs) {
  const Context& context = jobs.context;
  const Selection& selection = jobs.selection;
  const Chains& chains = context.facts.get<Chains>();
  // Links come in the order of names and times, so the latest of each job stays.
  std::map<std::pair<Name, Name>, const JobRun*> latest;
  for (const Chains::Link link : chains.links()) {
    if (link.from->status == JobStatus::aborted && link.from->is_exact() && waits_for_another(*link.to))
      latest[{link.from->name, context.data.definition(*link.from).client}] = link.from;
  }
  JobFindings findings;
  for (const auto& [job, cancelled] : latest) {
    const std::vector<const JobRun*> waiting = chains.waiting_for(*cancelled);
    if (!selection.has(*cancelled) &&
        std::none_of(waiting.begin(), waiting.end(), [&](const JobRun* run) { return selection.has(*run); }))
      continue;
    const bool current = context.now - cancelled->when() <=
                             2 * scaled(context.facts.thresholds[failing_recent_days], one_day) &&
                         !is_made_up(*cancelled, waiting, chains, context.data);
    findings.push_back(blocked_finding(*cancelled, waiting, current, context));
  }
  return findings;
}

}  // namespace

const Rule rules::job_chain_blocked{
    .id = "job.chain_blocked",
    .title = say("Jobs wait for a cancelled one"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .thresholds = {&failing_recent_days},
    .role = Rule::Role::cause,
    .is_about_jobs = true,
    .manual =
        "A run was cancelled, and other jobs still wait for it to end. The finding is critical if one of the "
        "waiting jobs is of class A, or if the config calls one of these jobs critical. It is only a note "
        "once a later run of the chain has done the work, or when the cancelled run is older than twice "
        "`failing_recent_days`."};

const JobCheck checks::job_chain_blocked{.morning = say("failed"), .on_system = check_chains};

}  // namespace basiscope
