#include "checks/database.hpp"
#include "rules/database.hpp"

namespace basiscope {

const Rule rules::database_old_errors{
    .id = "database.old_errors",
    .title = say("Old errors are left open"),
    .area = "growth",
    .link = {say("Open this family and its causes"), "database?family={area}"},
    .manual = "At least 10,000 work items have been in error for over a year. They cannot be archived."};

const DatabaseCheck checks::database_old_errors{};

}  // namespace basiscope
