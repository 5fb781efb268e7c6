#include "rules/database.hpp"

namespace basiscope {

const Rule rules::database_family{
    .id = "database.family",
    .title = say("Where the space is"),
    .area = "growth",
    .link = {say("Open this family and its causes"), "database?family={area}"},
    .manual = "With `basiscope database`: a note that explains each family with at least 1 % of the list."};

}  // namespace basiscope
