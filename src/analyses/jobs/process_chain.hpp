#pragma once

#include "jobs/case.hpp"
#include "jobs/finding.hpp"
#include "schedule/process_chains.hpp"

/// What the rules have in common where their subject is a process chain. The config and the filters know it
/// by its name, like a job.
namespace basiscope {

bool is_selected(Name chain, const JobCase& jobs);

/// The selected chains, taken as the jobs of a system of their own. So the rules on jobs that hang, slow
/// down, stop or miss a deadline judge them too.
class ChainCase {
 public:
  explicit ChainCase(const JobCase& all);

  const JobCase& jobs() const { return jobs_; }
  JobFindings findings() const;

 private:
  const Context& whole_;
  Snapshot data_;
  Facts facts_;
  Context context_;
  JobFilter filter_;
  JobCase jobs_;
};

}  // namespace basiscope
