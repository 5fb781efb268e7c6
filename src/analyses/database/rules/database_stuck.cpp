#include "rules/database.hpp"

namespace basiscope {

const Rule rules::database_stuck{
    .id = "database.stuck",
    .title = say("Calls or updates are stuck"),
    .area = "growth",
    .link = {say("Open this family and its causes"), "database?family={area}"},
    .manual = "RFC calls, queue entries or updates are in error, or have waited too long."};

}  // namespace basiscope
