#pragma once

#include "jobs/case.hpp"
#include "jobs/finding.hpp"
#include "schedule/process_chains.hpp"

/// What the rules have in common where their subject is a process chain. The config and the filters know it
/// by its name, like a job.
namespace basiscope {

bool is_selected(Name chain, const JobCase& jobs);

JobFinding finding_on_chain(Name chain, const Rule& rule, Severity severity, const Context& context);

}  // namespace basiscope
