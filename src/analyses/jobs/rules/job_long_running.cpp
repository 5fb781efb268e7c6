#include "rules/jobs.hpp"

namespace basiscope {

const Rule rules::job_long_running{.id = "job.long_running",
                                   .title = say("Job runs far longer than usual"),
                                   .area = "jobs",
                                   .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
                                   .is_about_jobs = true,
                                   .manual = "The same, but a list shows that it is alive."};

}  // namespace basiscope
