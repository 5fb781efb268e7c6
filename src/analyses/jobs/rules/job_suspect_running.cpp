#include "rules/jobs.hpp"
#include "schedule/liveness.hpp"

namespace basiscope {

const Rule rules::job_suspect_running{
    .id = "job.suspect_running",
    .title = say("Active job may be dead"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .is_about_jobs = true,
    .thresholds = {&suspect_factor, &suspect_hours},
    .manual =
        "It has been active for `suspect_factor` 3 times its longest finished run and at least an hour (six "
        "with under five runs; `suspect_hours` 24 with none), and no list settles it."};

}  // namespace basiscope
