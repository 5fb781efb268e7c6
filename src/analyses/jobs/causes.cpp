#include "jobs/causes.hpp"

namespace basiscope {
namespace {

/// Jobs that were cancelled or did not run as the system went down.
void group_by_downtime(JobFindings& findings) {
  constexpr std::size_t fewest = 3;
  constexpr Seconds slack = 15 * one_minute;

  for (JobFinding& silence : findings) {
    if (silence.rule.id != rules::job_silence.id) continue;
    FindingGroup hit = ordinary_warnings(rules::job_failing, findings);
    for (JobFinding* missed : ordinary_warnings(rules::job_missed_run, findings)) hit.push_back(missed);
    std::erase_if(hit, [&](const JobFinding* each) {
      return each->since < silence.focus.from - slack || each->since > silence.focus.to + slack;
    });
    if (hit.size() >= fewest) put_under(silence, hit);
  }
}

/// Of two findings on one job, `lead` stands for both unless it is the less severe.
void pair_up(const Rule& lead, const Rule& other, JobFindings& findings) {
  std::map<Name, JobFinding*> leads;
  for (JobFinding& finding : findings) {
    if (finding.rule.id == lead.id && finding.severity > Severity::info && finding.under.empty())
      leads[finding.job] = &finding;
  }
  for (JobFinding& finding : findings) {
    if (finding.rule.id != other.id || !finding.under.empty()) continue;
    const auto found = leads.find(finding.job);
    if (found == leads.end() || found->second->client != finding.client) continue;
    if (found->second->severity < finding.severity) {
      found->second->under = finding.key();
    } else {
      finding.under = found->second->key();
    }
  }
}

}  // namespace

FindingGroup ordinary_warnings(const Rule& rule, JobFindings& findings) {
  FindingGroup found;
  for (JobFinding& finding : findings) {
    if (finding.rule.id == rule.id && finding.severity == Severity::warning && finding.under.empty() &&
        finding.importance < importance::critical_job)
      found.push_back(&finding);
  }
  return found;
}

void put_under(Finding& lead, FindingGroup group) {
  std::sort(group.begin(), group.end(), [](const JobFinding* a, const JobFinding* b) {
    return std::tie(b->importance, a->subject) < std::tie(a->importance, b->subject);
  });
  std::vector<std::string> names;
  for (JobFinding* finding : group) {
    names.push_back(finding->subject);
    finding->under = lead.key();
    lead.severity = std::max(lead.severity, finding->severity);
    lead.importance = std::max(lead.importance, finding->importance);
  }
  lead.summary.add(say("It concerns {jobs}.", listed(names, 5)));
}

void group_by_cause(JobFindings& findings) {
  pair_up(rules::job_chain_blocked, rules::job_failing, findings);
  pair_up(rules::job_failing, rules::housekeeping_failing, findings);
  for (const Rule* cause : {&rules::job_failing, &rules::job_missed_run, &rules::job_overdue,
                            &rules::job_suspect_running, &rules::job_stale_running, &rules::job_long_running})
    pair_up(rules::job_deadline, *cause, findings);
  group_by_downtime(findings);
}

}  // namespace basiscope
