#include "jobs/process_chain.hpp"

#include "facts/amount.hpp"
#include "util/text.hpp"

namespace basiscope {

bool is_selected(Name chain, const JobCase& jobs) {
  const JobFilter& filter = jobs.filter;
  const std::string_view name = jobs.context.data.names[chain];
  if (!filter.job.empty()) return equals_ignoring_case(filter.job, name);
  return !filter.active() ||
         ((!filter.names.empty() || !filter.owners.empty()) && matches_any(filter.names, name) &&
          matches_any(filter.owners, duty_of(name, jobs.context.facts.system.jobs.duties).owner));
}

JobFinding finding_on_chain(Name chain, const Rule& rule, Severity severity, const Context& context) {
  const JobDuty duty = duty_of(context.data.names[chain], context.facts.system.jobs.duties);
  JobFinding finding{{rule, duty.critical && severity == Severity::warning ? Severity::critical : severity,
                      context.data.text(chain)}};
  finding.owner = duty.owner.empty() ? say("BW") : verbatim(duty.owner);
  finding.to_do.owner = duty.owner;
  finding.importance = importance::expected_to_run + (duty.critical ? importance::critical_job : 0);
  return finding;
}

}  // namespace basiscope
