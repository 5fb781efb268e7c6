#pragma once

#include "jobs/case.hpp"
#include "schedule/deadline.hpp"

namespace basiscope {

/// How a job stands with its latest and its next deadline, or with those of the chosen days.
struct JobDeadlines {
  std::string job;
  std::string owner;
  const JobRun* last_run;
  std::vector<DeadlineState> states;
};

/// Of each selected job that has a deadline.
std::vector<JobDeadlines> selected_deadlines(const JobCase& jobs);

/// Adds the table "deadlines".
void add_deadlines(const JobCase& jobs, Report& report);

}  // namespace basiscope
