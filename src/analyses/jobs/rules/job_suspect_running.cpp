#include "checks/jobs.hpp"
#include "jobs/running.hpp"

namespace basiscope {
namespace {

std::optional<JobFinding> check_suspect_running(const WorkCase& job, const JobRun& run,
                                                const Liveness& liveness) {
  if (liveness.proof != Liveness::Proof::none || !liveness.far_too_long) return std::nullopt;
  JobFinding finding = finding_on_active(job, rules::job_suspect_running, Severity::warning, run, liveness);
  finding.summary.add(say("Without a process list, it is not known whether it really runs."));
  finding.action =
      say("Look for its work process in SM50 or SM66, or add a work process list to the exports. If it has "
          "none, let SM37 check the job's status.");
  return finding;
}

}  // namespace

/// The job has been active for far longer than usual, and no work process list shows whether it is alive.
/// The limit is `suspect_factor` times its long runtime, which one in ten of its latest runs exceeds. It is
/// at least one and a half times its second longest run, and one hour. With fewer than five finished runs it
/// is at least three hours, and with none it is `suspect_hours`. The finding is a warning, and is critical
/// if the config calls the job critical.
const Rule rules::job_suspect_running{
    .id = "job.suspect_running",
    .title = say("Active job may be dead"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .thresholds = {&suspect_factor, &suspect_hours},
    .is_about_jobs = true,
    .manual =
        "The job has been active for `suspect_factor` times as long as its long runs take, and for at least "
        "an hour. Add a work process list to learn whether it is alive."};

const JobCheck checks::job_suspect_running{.morning = say("may be dead"),
                                           .on_active_run = check_suspect_running};

}  // namespace basiscope
