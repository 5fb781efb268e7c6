#include "rules/database.hpp"

namespace basiscope {

const Rule rules::database_needless_logging{
    .id = "database.needless_logging",
    .title = say("Tables are logged needlessly"),
    .area = "growth",
    .link = {say("Open this family and its causes"), "database?family={area}"},
    .manual = "Changes to tables are logged that SAP lists as needless."};

}  // namespace basiscope
