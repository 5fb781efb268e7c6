#include "jobs/check.hpp"

#include <fmt/core.h>

#include "jobs/failure_reason.hpp"
#include "rules/jobs.hpp"
#include "util/text.hpp"

namespace basiscope {

const Rule rules::job_chain_blocked{
    .id = "job.chain_blocked",
    .title = say("Jobs wait for a cancelled one"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .role = Rule::Role::cause,
    .is_about_jobs = true,
    .manual =
        "Jobs still wait for a cancelled run. Critical if one of them is critical or of class A. A note once "
        "a later run has made it up, or after twice `failing_recent_days`."};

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

Finding blocked_finding(const JobRun& cancelled, const std::vector<const JobRun*>& waiting, bool current,
                        const Context& context, const JobSettings& settings) {
  const Snapshot& data = context.data;
  std::vector<std::string> names;
  bool matters = false;
  for (const JobRun* run : waiting) {
    names.push_back(data.text(run->name));
    matters = matters || duty_of(names.back(), settings.duties).critical ||
              data.names[data.definition(*run).job_class] == "A";
  }
  Finding finding = finding_on(cancelled, rules::job_chain_blocked,
                               !current  ? Severity::info
                               : matters ? Severity::critical
                                         : Severity::warning,
                               context, settings);
  const std::string reason = failure_reason(cancelled, data);
  finding.summary = fmt::format("It was cancelled at {}, and {} for it: {}.{}",
                                context.at(std::max(cancelled.when(), cancelled.end)),
                                counted(std::ssize(waiting), "job still waits", "jobs still wait"),
                                join_some(names, 5), reason.empty() ? "" : " The log says: " + reason + '.');
  finding.evidence.insert(finding.evidence.end(),
                          {{"job_count", say("Its job count"), cancelled.count.text()},
                           {"last_failure", say("Cancelled run"), context.time(cancelled.when())},
                           {"blocked_jobs", say("Jobs that wait"), std::ssize(waiting)},
                           {"blocked", say("Waiting"), join_some(names, 20)},
                           {"reason", say("Reason in the log"), reason}});
  finding.action = current ? "Read its log in SM37 and fix the cause. The others wait for this very run, so "
                             "a repeat does not start them: "
                             "agree with their owners, then start them in their order."
                           : "These runs will never start. Ask their owners whether their work was made up, "
                             "before you delete them in SM37.";
  finding.importance += importance::blocks_others + importance::expected_to_run;
  finding.impact = static_cast<double>(waiting.size());
  return finding;
}

}  // namespace

void check_chains(const Context& context, const JobSettings& settings, const Chains& chains,
                  const Selection& selection, Report& report) {
  // Links come in the order of names and times, so the latest of each job stays.
  std::map<std::pair<Name, Name>, const JobRun*> latest;
  for (const Chains::Link link : chains.links()) {
    if (link.from->status == JobStatus::aborted && link.from->is_exact() && waits_for_another(*link.to))
      latest[{link.from->name, context.data.definition(*link.from).client}] = link.from;
  }
  for (const auto& [job, cancelled] : latest) {
    const std::vector<const JobRun*> waiting = chains.waiting_for(*cancelled);
    if (!selection.has(*cancelled) &&
        std::none_of(waiting.begin(), waiting.end(), [&](const JobRun* run) { return selection.has(*run); }))
      continue;
    const bool current =
        context.now - cancelled->when() <= 2 * scaled(settings.failing_recent_days, one_day) &&
        !is_made_up(*cancelled, waiting, chains, context.data);
    report.findings.push_back(blocked_finding(*cancelled, waiting, current, context, settings));
  }
}

}  // namespace basiscope
