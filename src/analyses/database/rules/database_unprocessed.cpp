#include "checks/database.hpp"
#include "rules/database.hpp"

namespace basiscope {

const Rule rules::database_unprocessed{
    .id = "database.unprocessed",
    .title = say("Nobody processes these rows"),
    .area = "growth",
    .link = {say("Open this family and its causes"), "database?family={area}"},
    .manual = "At least 10,000 change pointers are over 30 days old, and have not been processed."};

const DatabaseCheck checks::database_unprocessed{};

}  // namespace basiscope
