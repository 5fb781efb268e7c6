#include <fmt/core.h>

#include "jobs/check.hpp"
#include "rules/jobs.hpp"
#include "util/text.hpp"

namespace basiscope {

const Rule rules::job_suspended{.id = "job.suspended",
                                .title = say("Jobs are still suspended"),
                                .area = "jobs",
                                .link = {say("Open these jobs"), "runs?status=suspended"},
                                .is_about_jobs = true,
                                .manual =
                                    "Jobs are still suspended a day after their planned start, while others "
                                    "run. Mind that BTCTRNS2 releases every suspended job, however old."};

void check_suspended(const Context& context, const Selection& selection, Report& report) {
  std::map<Name, std::int64_t> waits;
  for (const JobRuns job_runs : selection.jobs()) {
    // A run that has not started sorts by its planned start, and plans no successor.
    const JobRun& last = job_runs.back();
    if (last.status == JobStatus::suspended && last.planned &&
        context.data.last_job_activity - last.planned > one_day)
      waits[last.name] = context.now - last.planned;
  }
  if (waits.empty()) return;
  const std::vector<std::string> names = top_names(waits, context.data);
  report.findings.push_back(
      {rules::job_suspended,
       Severity::info,
       "TBTCO",
       fmt::format("{} suspended and more than a day past the planned start, while others run: {}.",
                   counted(std::ssize(waits), "job is", "jobs are"), join_some(names, 3)),
       {{"jobs", say("Jobs"), std::ssize(waits)}, {"names", say("Longest suspended"), join_some(names, 12)}},
       say("BTCTRNS1 suspends released jobs. BTCTRNS2 releases every suspended job, also those left so on "
           "purpose years ago, and overdue ones then start at once. To restore only some, release those in "
           "SM37.")});
}

}  // namespace basiscope
