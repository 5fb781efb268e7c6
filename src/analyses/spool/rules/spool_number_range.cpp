#include "rules/spool.hpp"

namespace basiscope {

const Rule rules::spool_number_range{
    .id = "spool.number_range",
    .title = say("Spool numbers are running out"),
    .area = "spool",
    .link = {say("Open the spool"), "report/spool"},
    .manual =
        "The rows of TSP01 take `range_warning_percent` 80 of the range; critical from "
        "`range_critical_percent` 90. With broken spool clean-up, also if the numbers run out within "
        "`range_horizon_days` 30. That day assumes the last week's rate and no deletion."};

}  // namespace basiscope
