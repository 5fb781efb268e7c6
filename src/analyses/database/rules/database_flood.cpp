#include "checks/database.hpp"
#include "rules/database.hpp"

namespace basiscope {

const Rule rules::database_flood{.id = "database.flood",
                                 .title = say("Very many rows in one day"),
                                 .area = "growth",
                                 .link = {say("Open this family and its causes"), "database?family={area}"},
                                 .manual = "More than 500 dumps were written on one day of the last week."};

const DatabaseCheck checks::database_flood{};

}  // namespace basiscope
