#include "checks/jobs.hpp"
#include "jobs/running.hpp"

namespace basiscope {
namespace {

Message sign_of_death(const Liveness& liveness, const JobPlace& place) {
  const Value elapsed = Value::seconds(liveness.elapsed);
  switch (liveness.sign) {
    case Liveness::Sign::idle:
      return say("It has been shown as active for {elapsed}, but its work process is idle.", elapsed);
    case Liveness::Sign::not_background:
      return say(
          "It has been shown as active for {elapsed}, but its work process is not a background process.",
          elapsed);
    case Liveness::Sign::no_such_process:
      return say("It has been shown as active for {elapsed}, but {instance} has no process with id {pid}.",
                 elapsed, liveness.instance, Value::id(place.pid));
    default:
      return say(
          "It has been shown as active for {elapsed}, but no background process of {instance} is busy.",
          elapsed, liveness.instance);
  }
}

std::optional<JobFinding> check_stale_running(const WorkCase& job, const JobRun& run,
                                              const Liveness& liveness) {
  if (liveness.proof != Liveness::Proof::dead) return std::nullopt;
  JobFinding finding = finding_on_active(job, rules::job_stale_running, Severity::critical, run, liveness);
  finding.summary = sign_of_death(liveness, job.context.data.place(run)).add(say("The job is not running."));
  finding.action =
      say("Confirm it in SM50, then let SM37 check the job's status. Ask its owner what the run left undone "
          "before repeating it. Make sure that BTCAUX07 runs hourly.");
  return finding;
}

}  // namespace

const Rule rules::job_stale_running{.id = "job.stale_running",
                                    .title = say("Active job has no work process"),
                                    .area = "jobs",
                                    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
                                    .thresholds = {&process_list_minutes},
                                    .is_about_jobs = true,
                                    .manual =
                                        "SAP shows the job as active, but the work process list shows that "
                                        "no process runs it. This is critical."};

const JobCheck checks::job_stale_running{.morning = say("died"), .on_active_run = check_stale_running};

}  // namespace basiscope
