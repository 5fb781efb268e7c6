#include "checks/jobs.hpp"

#include <set>
#include "jobs/failure_reason.hpp"
#include "jobs/outcomes.hpp"
#include "jobs/process_chain.hpp"
#include "schedule/chains.hpp"

namespace basiscope {
namespace {

using HeldUp = std::vector<const JobRun*>;

bool is_recent(UtcTime time, const Context& context) {
  return context.now - time <= 2 * scaled(context.facts.thresholds[failing_recent_days], one_day);
}

/// A later run of the same work has finished, and so has one of the job that followed it.
bool is_made_up(const JobRun& cancelled, const JobRun& next, WorkFinder& works, const Facts& facts) {
  const UtcTime repeated = made_up_at(cancelled, works.of(cancelled), facts);
  const JobRuns runs = facts.data.runs_of(next.name);
  return repeated && std::any_of(runs.rbegin(), runs.rend(), [&](const JobRun& later) {
           return later.status == JobStatus::finished && later.start > cancelled.when() &&
                  facts.data.definition(later).client == facts.data.definition(next).client;
         });
}

/// Steps that were not planned ahead have no rows. The run before shows which would have followed.
HeldUp usual_followers(const JobRun& cancelled, WorkFinder& works, const Chains& chains) {
  const std::vector<const JobRun*>& runs = works.of(cancelled).runs;
  const auto before = std::find_if(runs.rbegin(), runs.rend(), [&](const JobRun* run) {
    return run->status == JobStatus::finished && run->when() < cancelled.when();
  });
  return before == runs.rend() || !chains.after(cancelled).empty() ? HeldUp() : chains.after(**before);
}

JobFinding blocked_finding(const JobRun& cancelled, const HeldUp& held_up, bool current,
                           const Context& context) {
  const Snapshot& data = context.data;
  std::vector<std::string> names;
  bool matters = false;
  for (const JobRun* run : held_up) {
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
  const Value time = context.time(last_seen(cancelled));
  const bool do_wait = waits_for_another(*held_up.front());
  finding.summary =
      do_wait
          ? say("It was cancelled at {time}, and {count:# job still waits|# jobs still wait} for it: {jobs}.",
                time, names.size(), listed(names, 5))
          : say("It was cancelled at {time}, and {count:the step that usually follows it|the # steps that "
                "usually follow it} did not run: {jobs}.",
                time, names.size(), listed(names, 5));
  finding.summary.add(log_says(reason));
  finding.since = data.local(last_seen(cancelled));
  finding.to_do.when = data.local(cancelled.when());
  finding.to_do.why = say("Its run of {time} was cancelled.", finding.to_do.when).add(log_says(reason));
  finding.to_do.waiting = listed(names, 20);
  const JobRun& first = context.facts.get<Chains>().first_of(cancelled);
  if (&first != &cancelled)
    finding.to_do.why.add(
        say("Its chain began with {job} at {time}.", context.text(first.name), context.time(slot_of(first))));
  finding.add_evidence(
      {{"job_count", say("Its job count"), cancelled.count.text()},
       {"last_failure", say("Cancelled run"), context.time(cancelled.when())},
       {"chain_start", say("Its chain began"), when(&first != &cancelled, context.time(slot_of(first)))},
       {"blocked_jobs", say("Jobs that wait"), std::ssize(names)},
       {"blocked", say_as("jobs that wait", "Waiting"), finding.to_do.waiting},
       {"reason", say("Reason in the log"), reason}});
  finding.action =
      !current  ? say("These runs will never start. Ask their owners whether their work was made up, before "
                       "you delete them in SM37.")
      : do_wait ? say("Read its log in SM37 and fix the cause. The others wait for this very run, so a "
                      "repeat does not start them: agree with their owners, then start them in their order.")
                : say("Read its log in SM37 and fix the cause. If it is a step of a process chain, repeat it "
                      "in the chain's log in RSPC, so that the others follow.");
  finding.importance += importance::blocks_others + importance::expected_to_run;
  finding.impact = static_cast<double>(current ? std::ssize(names) : cancelled.when().seconds());
  return finding;
}

JobFinding finding_on_chain(Name chain, Severity severity, const Context& context) {
  const JobDuty duty = duty_of(context.data.names[chain], context.facts.system.jobs.duties);
  JobFinding finding{{rules::job_chain_blocked,
                      duty.critical && severity == Severity::warning ? Severity::critical : severity,
                      context.data.text(chain)}};
  finding.owner = duty.owner.empty() ? say("BW") : verbatim(duty.owner);
  finding.to_do.owner = duty.owner;
  finding.importance = importance::expected_to_run + (duty.critical ? importance::critical_job : 0);
  return finding;
}

Message step_label(const ChainStep& step, const Context& context) {
  return say("{variant} ({type})", context.text(step.variant), context.text(step.type));
}

/// Those that wait in `run`, and those that only the last finished run of its chain has.
std::vector<Value> steps_not_run(const LoggedChainRun& run, const std::vector<LoggedChainRun>& all,
                                 const Context& context) {
  const auto usual = std::find_if(all.rbegin(), all.rend(), [](const LoggedChainRun& each) {
    return each.state == ChainState::finished;
  });
  std::set<std::pair<Name, Name>> seen;
  std::vector<Value> steps;
  for (const LoggedChainRun* each : {&run, usual == all.rend() ? &run : &*usual}) {
    for (const ChainStep* step : each->steps) {
      if (seen.emplace(step->type, step->variant).second && step->state != ChainState::skipped &&
          (each != &run || step->state == ChainState::waiting))
        steps.emplace_back(step_label(*step, context));
    }
  }
  return steps;
}

/// The latest run of the chain that has ended has failed.
std::optional<JobFinding> check_chain_log(Name chain, const std::vector<LoggedChainRun>& runs,
                                          const JobCase& jobs) {
  const Context& context = jobs.context;
  const auto run = std::find_if(runs.rbegin(), runs.rend(),
                                [](const LoggedChainRun& each) { return each.state >= ChainState::failed; });
  if (run == runs.rend() || run->state != ChainState::failed) return std::nullopt;
  std::vector<Value> failed;
  const JobRun* job = nullptr;
  for (const ChainStep* step : run->steps) {
    if (step->state != ChainState::failed) continue;
    failed.emplace_back(step_label(*step, context));
    if (job == nullptr) job = job_of_step(*step, context.data);
  }
  if (!is_selected(chain, jobs) && (job == nullptr || !jobs.selection.has(*job))) return std::nullopt;
  const UtcTime end = std::max(run->time.from, run->time.to);
  const bool is_class_a =
      job != nullptr && context.data.names[context.data.definition(*job).job_class] == "A";
  JobFinding finding = finding_on_chain(chain,
                                        !is_recent(end, context) ? Severity::info
                                        : is_class_a             ? Severity::critical
                                                                 : Severity::warning,
                                        context);
  const Value start = context.time(run->time.from);
  const Message reason = job != nullptr ? failure_reason(*job, context.data) : Message();
  const std::vector<Value> not_run =
      run->steps.empty() ? std::vector<Value>() : steps_not_run(*run, runs, context);
  finding.run = job;
  finding.to_do.why = failed.empty()
                          ? say("The run of this process chain that began at {time} has failed.", start)
                          : say("The run of this process chain that began at {time} has failed at {steps}.",
                                start, listed(failed, 5));
  finding.summary = finding.to_do.why.add(log_says(reason));
  if (!not_run.empty())
    finding.summary.add(
        say("{count:# step has|# steps have} not run: {steps}.", not_run.size(), listed(not_run, 5)));
  finding.to_do.waiting = listed(not_run, 20);
  finding.to_do.when = context.data.local(run->time.from);
  finding.since = context.data.local(end);
  finding.evidence = {{"last_failure", say("Failed run"), start},
                      {"failed_steps", say("Failed steps"), listed(failed, 20)},
                      {"job_count", say("Its job count"), job != nullptr ? job->count.text() : ""},
                      {"blocked_jobs", say("Steps that have not run"), std::ssize(not_run)},
                      {"blocked", say("Not run"), finding.to_do.waiting},
                      {"reason", say("Reason in the log"), reason}};
  finding.action =
      say("Open the log of that run in RSPC, and read the messages of the failed step. Fix the cause and "
          "repeat the step there, so that the others follow.");
  finding.importance += importance::blocks_others;
  finding.impact = static_cast<double>(not_run.size());
  return finding;
}

JobFindings check_chains(const JobCase& jobs) {
  const Context& context = jobs.context;
  const Chains& chains = context.facts.get<Chains>();
  const ProcessChains& logs = context.facts.get<ProcessChains>();
  JobFindings findings;
  for (const auto& [chain, runs] : logs.runs) {
    if (std::optional<JobFinding> finding = check_chain_log(chain, runs, jobs))
      findings.push_back(std::move(*finding));
  }
  std::set<Name> predecessors;
  for (const Chains::Link link : chains.links()) predecessors.insert(link.from->name);
  for (const Name name : predecessors) {
    WorkFinder works(context.facts);
    // The latest of each piece of work stands for the earlier ones.
    std::set<const Work*> seen;
    const JobRuns runs = context.data.runs_of(name);
    for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
      if (run->status != JobStatus::aborted || !run->is_exact() || logs.made_up.contains(&*run)) continue;
      HeldUp held_up = chains.waiting_for(*run);
      const bool do_wait = !held_up.empty();
      if (!do_wait && is_recent(run->when(), context)) held_up = usual_followers(*run, works, chains);
      const auto is_asked_for = [&](const JobRun* each) { return jobs.selection.has(*each); };
      if (held_up.empty() || !seen.insert(&works.of(*run)).second ||
          (!is_asked_for(&*run) && std::none_of(held_up.begin(), held_up.end(), is_asked_for)))
        continue;
      const bool current =
          is_recent(run->when(), context) && !is_made_up(*run, *held_up.front(), works, context.facts);
      if (current || do_wait) findings.push_back(blocked_finding(*run, held_up, current, context));
    }
  }
  return findings;
}

}  // namespace

/// A run was cancelled, and other jobs still wait for it, or the steps that usually follow it did not run.
/// With BW's logs, the subject is the process chain whose latest run has failed. The finding is critical if
/// one of the waiting jobs is of class A, or if the config calls one of these jobs critical. It is only a
/// note once a later run of the chain has done the work, or when the cancelled run is older than twice
/// `failing_recent_days`.
const Rule rules::job_chain_blocked{
    .id = "job.chain_blocked",
    .title = say("Jobs wait for a cancelled one"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .thresholds = {&failing_recent_days},
    .role = Rule::Role::cause,
    .is_about_jobs = true,
    .manual =
        "A run was cancelled, and its successors still wait for it. With [BW's logs](morning.md#chains), the "
        "finding names the process chain. It is critical if a waiting job is of class A."};

const JobCheck checks::job_chain_blocked{.morning = say("failed"), .on_system = check_chains};

}  // namespace basiscope
