#include "rules/jobs.hpp"
#include "schedule/liveness.hpp"

namespace basiscope {

const Rule rules::job_stale_running{
    .id = "job.stale_running",
    .title = say("Active job has no work process"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .is_about_jobs = true,
    .thresholds = {&process_list_minutes},
    .manual =
        "It is shown as active, but a process list of its instance, taken within `process_list_minutes` 60 "
        "of the as-of time, disproves that."};

}  // namespace basiscope
