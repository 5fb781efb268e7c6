#pragma once

#include "jobs/selection.hpp"
#include "schedule/job_group.hpp"
#include "util/memo.hpp"

namespace basiscope {

struct JobCheck;

/// The jobs that a command asks about, and the rules that it applies. What rules and views share is computed
/// from it once, as in `jobs.get<Survey>()`.
struct JobCase : Memo<JobCase> {
  /// Throws `Failure` as `Selection` does.
  JobCase(const Context& all, const JobFilter& asked, std::vector<const JobCheck*> applied = {})
      : context(all), filter(asked), selection(all, asked), chosen_checks(std::move(applied)) {}

  const Context& context;
  const JobFilter& filter;
  const Selection selection;
  const std::vector<const JobCheck*> chosen_checks;
};

inline std::vector<JobGroup> selected_groups(const JobCase& jobs) {
  return find_job_groups(jobs.selection.jobs(), jobs.context.data.names);
}

}  // namespace basiscope
