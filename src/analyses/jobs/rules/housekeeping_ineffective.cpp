#include "facts/observed_retention.hpp"
#include "rules/jobs.hpp"

namespace basiscope {

const Rule rules::housekeeping_ineffective{
    .id = "housekeeping.ineffective",
    .title = say("Housekeeping leaves old rows"),
    .area = "jobs",
    .link = {say("Open its runs"), "runs?program={subject}"},
    .thresholds = {&job_retention_days, &spool_retention_days, &longest_retention_days},
    .manual =
        "It finishes, but at least ten rows and 1 % are older than twice the observed retention (at least 28 "
        "days), or than `longest_retention_days` 90. If you state `job_retention_days` or "
        "`spool_retention_days`, the limit is that plus two days. Jobs that a whole class or name keeps "
        "longer, up to `longest_retention_days`, are a choice and do not count."};

}  // namespace basiscope
