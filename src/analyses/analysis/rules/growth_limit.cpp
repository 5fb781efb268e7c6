#include "rules/analysis.hpp"

namespace basiscope {

const Rule rules::growth_limit{
    .id = "growth.limit",
    .title = say("Growth nears a limit"),
    .area = "growth",
    .link = {say("Open the plan"), "plan"},
    .manual =
        "As things are, the disk budget, the [database's limit](database.md#growth) or HANA's row limit is "
        "passed, or reached within 24 months. Critical within 90 days."};

}  // namespace basiscope
