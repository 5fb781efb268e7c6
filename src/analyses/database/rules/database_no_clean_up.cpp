#include "rules/database.hpp"

namespace basiscope {

const Rule rules::database_no_clean_up{
    .id = "database.no_clean_up",
    .title = say("No job cleans these tables"),
    .area = "growth",
    .link = {say("Open this family and its causes"), "database?family={area}"},
    .manual =
        "A technical family takes 10 GB and 1 %, and in 13 days or more of steps no job runs its program."};

}  // namespace basiscope
