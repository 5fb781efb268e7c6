#include "rules/jobs.hpp"

namespace basiscope {

const Rule rules::housekeeping_failing{.id = "housekeeping.failing",
                                       .title = say("Housekeeping is failing"),
                                       .area = "jobs",
                                       .link = {say("Open its runs"), "runs?program={subject}"},
                                       .manual = "The latest run of a job that runs it was cancelled."};

}  // namespace basiscope
