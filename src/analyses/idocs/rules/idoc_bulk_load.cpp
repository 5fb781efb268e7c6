#include "analysis/daily_volume.hpp"
#include "rules/idocs.hpp"

namespace basiscope {

const Rule rules::idoc_bulk_load{
    .id = "idoc.bulk_load",
    .title = say("Bulk load of IDocs"),
    .area = "idocs",
    .owner = say("Basis, with the owner of the interface"),
    .link = {say("Open that day's IDocs"), "report/idocs?since={subject}&until={subject}"},
    .thresholds = {&bulk_load_factor},
    .manual =
        "A day has `bulk_factor` 5 times the rows of a busy day in the two weeks before or after, and of the "
        "same weekday then, and at least 200 more."};

}  // namespace basiscope
