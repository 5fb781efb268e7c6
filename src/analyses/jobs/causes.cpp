#include "jobs/causes.hpp"

#include <map>
#include <set>

#include "rules/jobs.hpp"
#include "schedule/job_group.hpp"

namespace basiscope {
namespace {

/// Jobs that were cancelled, died or did not run as the system went down. While it still is, all that waits
/// or is active looks faulty too.
void group_by_downtime(JobFindings& findings, const Context& context) {
  constexpr std::size_t fewest = 3;
  constexpr Seconds slack = 15 * one_minute;
  for (JobFinding& silence : findings) {
    if (silence.rule.id != rules::job_silence.id) continue;
    const bool lasts = silence.focus.to >= context.data.local(context.now);
    FindingGroup hit =
        ordinary_warnings({&rules::job_failing, &rules::job_chain_blocked, &rules::job_missed_run}, findings);
    if (lasts) hit = ordinary_warnings({&rules::job_overdue, &rules::job_suspect_running}, findings);
    std::erase_if(hit, [&](const JobFinding* each) {
      return each->since < silence.focus.from - slack || each->since > silence.focus.to + slack;
    });
    if (hit.size() >= (lasts ? 1 : fewest)) put_under(silence, hit, findings);
  }
}

using JobAndClient = std::pair<std::string, Name>;

JobAndClient job_of(const JobFinding& finding, const Snapshot& data) {
  return {job_label(*finding.run, data), data.definition(*finding.run).client};
}

/// One rule says one thing of a job, however many of its runs or schedules it concerns. The worst finding
/// stays, and names the runs of the others.
void fold_repeats(JobFindings& findings, const Snapshot& data) {
  std::map<std::tuple<std::string_view, JobAndClient, std::string_view, bool>, FindingGroup> groups;
  for (JobFinding& each : findings) {
    if (each.run == nullptr) continue;
    const std::string_view other_subject =
        each.subject == data.names[each.run->name] ? std::string_view() : each.subject;
    groups[{each.rule.id, job_of(each, data), other_subject, each.severity == Severity::info}].push_back(
        &each);
  }
  for (auto& [key, group] : groups) {
    if (group.size() < 2) continue;
    std::sort(group.begin(), group.end(), [](const JobFinding* a, const JobFinding* b) {
      return std::tuple(b->severity, b->impact, b->run) < std::tuple(a->severity, a->impact, a->run);
    });
    JobFinding& worst = *group.front();
    std::vector<Value> others;
    for (JobFinding* other : std::span(group).subspan(1)) {
      others.emplace_back(joined(
          {data.names[other->run->name], other->run->count.text(), data.local(other->run->when())}, " "));
      other->subject.clear();
    }
    const Message more =
        say("The same holds for {count:# more run or schedule|# more runs or schedules} of this job.",
            others.size());
    worst.summary.add(more);
    if (!worst.to_do.why.empty()) worst.to_do.why.add(more);
    worst.evidence.push_back({"others", say("The others"), listed(others, 50)});
  }
  std::erase_if(findings, [](const JobFinding& each) { return each.subject.empty(); });
}

/// Of two findings on one job, `lead` stands for both unless it is the less severe.
void pair_up(const Rule& lead, const Rule& other, JobFindings& findings, const Snapshot& data) {
  std::map<JobAndClient, JobFinding*> leads;
  for (JobFinding& finding : findings) {
    if (finding.rule.id == lead.id && finding.run != nullptr && finding.severity > Severity::info &&
        finding.under.empty())
      leads[job_of(finding, data)] = &finding;
  }
  for (JobFinding& finding : findings) {
    if (finding.rule.id != other.id || finding.run == nullptr || !finding.under.empty()) continue;
    const auto found = leads.find(job_of(finding, data));
    if (found == leads.end()) continue;
    if (found->second->severity < finding.severity) {
      found->second->under = finding.key();
    } else {
      finding.under = found->second->key();
    }
  }
}

}  // namespace

FindingGroup ordinary_warnings(std::initializer_list<const Rule*> of_rules, JobFindings& findings) {
  FindingGroup found;
  for (JobFinding& finding : findings) {
    const auto is_its = [&](const Rule* rule) { return rule->id == finding.rule.id; };
    if (std::any_of(of_rules.begin(), of_rules.end(), is_its) && finding.severity > Severity::info &&
        finding.under.empty() && finding.importance < importance::critical_job)
      found.push_back(&finding);
  }
  return found;
}

void put_under(Finding& lead, FindingGroup group, JobFindings& findings) {
  std::sort(group.begin(), group.end(), [](const JobFinding* a, const JobFinding* b) {
    return std::tie(b->importance, a->subject) < std::tie(a->importance, b->subject);
  });
  std::vector<std::string> names;
  std::set<std::string> keys;
  for (JobFinding* finding : group) {
    names.push_back(finding->subject);
    keys.insert(finding->key());
    finding->under = lead.key();
    lead.severity = std::max(lead.severity, finding->severity);
    lead.importance = std::max(lead.importance, finding->importance);
  }
  for (JobFinding& finding : findings) {
    if (keys.contains(finding.under)) finding.under = lead.key();
  }
  lead.summary.add(say("It concerns {jobs}.", listed(names, 5)));
}

void group_by_cause(JobFindings& findings, const Context& context) {
  const Snapshot& data = context.data;
  fold_repeats(findings, data);
  pair_up(rules::job_chain_blocked, rules::job_failing, findings, data);
  pair_up(rules::job_failing, rules::housekeeping_failing, findings, data);
  for (const Rule* cause : {&rules::job_failing, &rules::job_missed_run, &rules::job_overdue,
                            &rules::job_suspect_running, &rules::job_stale_running, &rules::job_long_running})
    pair_up(rules::job_deadline, *cause, findings, data);
  group_by_downtime(findings, context);
}

}  // namespace basiscope
