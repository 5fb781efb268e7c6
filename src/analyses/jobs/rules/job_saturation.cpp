#include "rules/jobs.hpp"
#include "schedule/workload.hpp"

namespace basiscope {

const Rule rules::job_saturation{
    .id = "job.saturation",
    .title = say("Background processes ran out"),
    .area = "jobs",
    .link = {say("Open the runs"), "runs"},
    .is_about_jobs = true,
    .thresholds = {&late_minutes, &scheduler_seconds},
    .manual =
        "All background processes of a server were [busy](morning.md#work-processes) while a job waited "
        "`saturation_minutes` 5. A start is late from `late_minutes` 2. Shortages at the same time of day "
        "are one finding. It gives the further processes that a [replay](schedule.md#what-if) needs, in "
        "which the scheduler wakes every `scheduler_seconds` 60."};

}  // namespace basiscope
