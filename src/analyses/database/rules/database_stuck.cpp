#include "checks/database.hpp"
#include "rules/database.hpp"

namespace basiscope {

/// RFC calls, queue entries or updates are in error, or have waited too long. For tRFC, 100 calls have been
/// in error for over a day, 100,000 calls are over 30 days old, or 10 calls of the last three days are in
/// error. For qRFC, an entry is in error, or has been waiting for over 30 minutes. For bgRFC, 100 units have
/// waited for over a day, or 100 of the last three days for over two hours. For updates, more than 100 have
/// been cancelled or waiting for over a day.
const Rule rules::database_stuck{
    .id = "database.stuck",
    .title = say("Calls or updates are stuck"),
    .area = "growth",
    .link = {say("Open this family and its causes"), "database?family={area}"},
    .manual =
        "RFC calls, queue entries or updates are in error, or have waited too long. For qRFC, one entry is "
        "enough. For tRFC, bgRFC and updates it takes 10 to 100."};

const DatabaseCheck checks::database_stuck{};

}  // namespace basiscope
