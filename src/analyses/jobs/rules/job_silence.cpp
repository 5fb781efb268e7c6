#include "rules/jobs.hpp"

namespace basiscope {

const Rule rules::job_silence{.id = "job.silence",
                              .title = say("No job ran"),
                              .area = "jobs",
                              .link = {say("Open the runs"), "runs"},
                              .is_about_jobs = true,
                              .manual =
                                  "Three or more periodic jobs missed runs while no job at all started. That "
                                  "is downtime or a hole in the export, and is not reported for each job."};

}  // namespace basiscope
