#include "rules/jobs.hpp"

namespace basiscope {

const Rule rules::housekeeping_missing{
    .id = "housekeeping.missing",
    .title = say("Housekeeping is not running"),
    .area = "jobs",
    .manual =
        "No job ran the program, and none is planned, although the step data covers about two of its "
        "periods. Never critical while some job has no steps in the export."};

}  // namespace basiscope
