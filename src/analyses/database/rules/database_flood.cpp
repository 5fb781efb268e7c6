#include "rules/database.hpp"

namespace basiscope {

const Rule rules::database_flood{.id = "database.flood",
                                 .title = say("Very many rows in one day"),
                                 .area = "growth",
                                 .link = {say("Open this family and its causes"), "database?family={area}"},
                                 .manual = "There were over 500 dumps on one day."};

}  // namespace basiscope
