#include "rules/spool.hpp"

namespace basiscope {

const Rule rules::spool_expired{
    .id = "spool.expired",
    .title = say("Expired spool requests remain"),
    .area = "spool",
    .link = {say("Open the spool"), "report/spool"},
    .manual = "A tenth of the requests expired more than `expired_grace_days` 7 ago."};

}  // namespace basiscope
