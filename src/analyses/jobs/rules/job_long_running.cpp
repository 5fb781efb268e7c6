#include "checks/jobs.hpp"
#include "jobs/running.hpp"

namespace basiscope {
namespace {

std::optional<JobFinding> check_long_running(const WorkCase& job, const JobRun& run,
                                             const Liveness& liveness) {
  if (liveness.proof != Liveness::Proof::alive || !liveness.far_too_long) return std::nullopt;
  JobFinding finding = finding_on_active(job, rules::job_long_running, Severity::warning, run, liveness);
  finding.summary.add(say("It is alive: process {pid} is busy.", Value::id(job.context.data.place(run).pid)));
  finding.action =
      say("See in SM50 what the process is doing, and ask the job's owner before cancelling it.");
  return finding;
}

}  // namespace

/// The job has been active for far longer than usual, by the same limits as in `job.suspect_running`, and a
/// work process list shows that it is alive. The finding is a warning, and is critical if the config calls
/// the job critical.
const Rule rules::job_long_running{
    .id = "job.long_running",
    .title = say("Job runs far longer than usual"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .thresholds = {&suspect_factor, &suspect_hours, &process_list_minutes},
    .is_about_jobs = true,
    .manual =
        "The job has been active for far longer than usual, and a work process list shows that it is alive."};

const JobCheck checks::job_long_running{.morning = say("runs long"), .on_active_run = check_long_running};

}  // namespace basiscope
