#include "jobs/process_chain.hpp"

#include "checks/jobs.hpp"
#include "facts/amount.hpp"
#include "rules/jobs.hpp"
#include "util/text.hpp"

namespace basiscope {

namespace {

JobFilter filter_for_chains(const JobCase& all) {
  JobFilter filter{.since = all.filter.since, .until = all.filter.until};
  // No chain has an empty name, so that selects none.
  filter.names = {""};
  for (const auto& [chain, runs] : all.context.facts.get<ProcessChains>().runs) {
    if (is_selected(chain, all)) filter.names.push_back(all.context.data.text(chain));
  }
  return filter;
}

std::vector<const JobCheck*> checks_for_chains(std::vector<const JobCheck*> chosen) {
  std::erase_if(chosen, [](const JobCheck* check) {
    return check != &checks::job_suspect_running && check != &checks::job_slowing &&
           check != &checks::job_missed_run && check != &checks::job_deadline;
  });
  return chosen;
}

}  // namespace

ChainCase::ChainCase(const JobCase& all)
    : whole_(all.context),
      data_(chains_as_jobs(whole_.facts)),
      facts_(data_, whole_.facts.system, whole_.now),
      context_{facts_},
      filter_(filter_for_chains(all)),
      jobs_(context_, filter_, checks_for_chains(all.chosen_checks)) {}

JobFindings ChainCase::findings() const {
  JobFindings found = run_checks(jobs_);
  for (JobFinding& finding : found) {
    const LoggedChainRun& latest = whole_.facts.get<ProcessChains>().runs.at(finding.run->name).back();
    finding.summary = Message(say("It is a process chain.")).add(finding.summary);
    if (latest.state == ChainState::active && !latest.steps.empty())
      finding.summary.add(say("Its log ends with step {step}.", whole_.text(latest.steps.back()->variant)));
    finding.action =
        say("Open the chain's logs in RSPC. Check that it is still scheduled, and which step has taken the "
            "time.");
    if (finding.rule.id == rules::job_deadline.id && latest.state == ChainState::failed)
      finding.under = Finding{.rule = rules::job_chain_blocked, .subject = finding.subject}.key();
    finding.run = nullptr;
  }
  return found;
}

bool is_selected(Name chain, const JobCase& jobs) {
  const JobFilter& filter = jobs.filter;
  const std::string_view name = jobs.context.data.names[chain];
  if (!filter.job.empty()) return equals_ignoring_case(filter.job, name);
  return !filter.active() ||
         ((!filter.names.empty() || !filter.owners.empty()) && matches_any(filter.names, name) &&
          matches_any(filter.owners, duty_of(name, jobs.context.facts.system.jobs.duties).owner));
}

}  // namespace basiscope
