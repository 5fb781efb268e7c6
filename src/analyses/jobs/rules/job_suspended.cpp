#include "checks/jobs.hpp"

namespace basiscope {
namespace {

/// One finding for all jobs, since they are suspended together.
JobFindings check_suspended(const JobCase& jobs) {
  const Context& context = jobs.context;
  std::map<Name, std::int64_t> waits;
  for (const JobRuns job_runs : jobs.selection.jobs()) {
    // A run that has not started sorts by its planned start, and plans no successor.
    const JobRun& last = job_runs.back();
    if (last.status == JobStatus::suspended && last.planned &&
        context.data.last_job_activity - last.planned > one_day)
      waits[last.name] = context.now - last.planned;
  }
  if (waits.empty()) return {};
  const std::vector<std::string> names = top_names(waits, context.data);
  JobFinding finding{{rules::job_suspended, Severity::info, "TBTCO"}};
  finding.summary =
      say("{count:# job is|# jobs are} suspended and more than a day past the planned start, while others "
          "run: {jobs}.",
          waits.size(), listed(names, 3));
  finding.evidence = {{"jobs", say("Jobs"), std::ssize(waits)},
                      {"names", say("Longest suspended"), listed(names, 12)}};
  finding.action =
      say("BTCTRNS1 suspends released jobs. BTCTRNS2 releases every suspended job, also those left so on "
          "purpose years ago, and overdue ones then start at once. To restore only some, release those in "
          "SM37.");
  return {finding};
}

}  // namespace

const Rule rules::job_suspended{.id = "job.suspended",
                                .title = say("Jobs are still suspended"),
                                .area = "jobs",
                                .link = {say("Open these jobs"), "runs?status=suspended"},
                                .is_about_jobs = true,
                                .manual =
                                    "Jobs are still suspended a day after their planned start. Be careful "
                                    "with BTCTRNS2: it releases every suspended job, however old it is."};

const JobCheck checks::job_suspended{.morning = not_in_the_morning, .on_system = check_suspended};

}  // namespace basiscope
