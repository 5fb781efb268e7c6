#include "checks/database.hpp"
#include "rules/database.hpp"

namespace basiscope {

const Rule rules::database_needless_logging{
    .id = "database.needless_logging",
    .title = say("Tables are logged needlessly"),
    .area = "growth",
    .link = {say("Open this family and its causes"), "database?family={area}"},
    .manual =
        "Within the last 30 days, at least 10,000 changes were logged for tables whose logging SAP lists as "
        "needless, such as KONP."};

const DatabaseCheck checks::database_needless_logging{};

}  // namespace basiscope
