#include "rules/database.hpp"

namespace basiscope {

const Rule rules::database_never_expires{
    .id = "database.never_expires",
    .title = say("Logs never expire"),
    .area = "growth",
    .link = {say("Open this family and its causes"), "database?family={area}"},
    .manual = "Application logs are over a year old, and have no expiry."};

}  // namespace basiscope
