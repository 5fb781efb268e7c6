#pragma once

#include "jobs/finding.hpp"

namespace basiscope {

using FindingGroup = std::vector<JobFinding*>;

/// The warnings of a rule that stand alone, and whose jobs nobody has called critical.
FindingGroup ordinary_warnings(const Rule& rule, JobFindings& findings);

/// Makes `lead` stand for the group, as severe as its worst.
void put_under(Finding& lead, FindingGroup group);

/// Of the findings on one job, and of those that a downtime explains, puts the others under the one that
/// stands for them.
void group_by_cause(JobFindings& findings);

}  // namespace basiscope
