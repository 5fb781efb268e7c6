#include "rules/database.hpp"

namespace basiscope {

const Rule rules::database_unprocessed{
    .id = "database.unprocessed",
    .title = say("Nobody processes these rows"),
    .area = "growth",
    .link = {say("Open this family and its causes"), "database?family={area}"},
    .manual = "Change pointers are not processed."};

}  // namespace basiscope
