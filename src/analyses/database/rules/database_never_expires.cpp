#include "checks/database.hpp"
#include "rules/database.hpp"

namespace basiscope {

const Rule rules::database_never_expires{
    .id = "database.never_expires",
    .title = say("Logs never expire"),
    .area = "growth",
    .link = {say("Open this family and its causes"), "database?family={area}"},
    .manual =
        "At least 100,000 application logs are over a year old and never expire. A variant that deletes "
        "expired logs leaves them."};

const DatabaseCheck checks::database_never_expires{};

}  // namespace basiscope
