#pragma once

#include <string>
#include <vector>

#include "analysis/context.hpp"
#include "facts/job_settings.hpp"

namespace basiscope {

/// Each list holds alternatives, and an empty one allows everything. All texts but `job` are patterns.
struct JobFilter {
  /// One job, to be shown in detail.
  std::string job;
  std::vector<std::string> names;
  std::vector<JobStatus> statuses;
  /// Whoever scheduled the job or runs one of its steps.
  std::vector<std::string> users;
  std::vector<std::string> clients;
  std::vector<std::string> programs;
  std::vector<std::string> owners;

  /// A run passes if any part of it, or else its planned start, lies between these.
  UtcTime since;
  UtcTime until;

  bool active() const {
    return !job.empty() || !names.empty() || !statuses.empty() || !users.empty() || !clients.empty() ||
           !programs.empty() || !owners.empty() || since || until;
  }
};

/// The runs that pass a filter.
class Selection {
 public:
  /// Throws `Failure` if the filter needs a column that was not exported, which would silently match nothing.
  Selection(const Context& context, const JobFilter& filter);

  bool is_everything() const { return everything_; }
  bool has(const JobRun& run) const {
    return everything_ || picked_[static_cast<std::size_t>(&run - first_)] != 0;
  }
  /// The whole history of each job that has a selected run.
  const std::vector<JobRuns>& jobs() const { return everything_ ? all_jobs_ : jobs_; }

  template <class Visit>
  void for_each(JobRuns job_runs, Visit&& visit) const {
    const bool everything = everything_;
    for (const JobRun& run : job_runs) {
      if (everything || has(run)) visit(run);
    }
  }
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (const JobRuns job_runs : jobs()) for_each(job_runs, visit);
  }

 private:
  bool everything_;
  const JobRun* first_;
  const std::vector<JobRuns>& all_jobs_;
  std::vector<JobRuns> jobs_;
  std::vector<std::uint8_t> picked_;
};

}  // namespace basiscope
