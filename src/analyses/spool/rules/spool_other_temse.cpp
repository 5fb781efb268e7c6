#include "rules/spool.hpp"

namespace basiscope {

const Rule rules::spool_other_temse{
    .id = "spool.other_temse",
    .title = say("TemSe objects outside spool clean-up"),
    .area = "spool",
    .link = {say("Open the spool"), "report/spool"},
    .manual = "Objects that are neither spool nor job logs take `other_temse_percent` 20 of TemSe."};

}  // namespace basiscope
