#pragma once

#include "jobs/finding.hpp"

namespace basiscope {

using FindingGroup = std::vector<JobFinding*>;

/// The warnings and critical findings of some rules that lie beneath no other, and whose jobs the config does
/// not call critical.
FindingGroup ordinary_warnings(std::initializer_list<const Rule*> of_rules, JobFindings& findings);

/// Makes `lead` stand for the group, as severe as its worst, and for those of `findings` that lay beneath it.
void put_under(Finding& lead, FindingGroup group, JobFindings& findings);

/// Of the findings on one job, and of those that a downtime explains, puts the others under the one that
/// stands for them.
void group_by_cause(JobFindings& findings, const Context& context);

}  // namespace basiscope
