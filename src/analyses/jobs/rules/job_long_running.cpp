#include "rules/jobs.hpp"
#include "schedule/liveness.hpp"

namespace basiscope {

const Rule rules::job_long_running{.id = "job.long_running",
                                   .title = say("Job runs far longer than usual"),
                                   .area = "jobs",
                                   .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
                                   .is_about_jobs = true,
                                   .thresholds = {&suspect_factor, &suspect_hours, &process_list_minutes},
                                   .manual = "The same, but a list shows that it is alive."};

}  // namespace basiscope
