#include "facts/daily_volume.hpp"
#include "rules/analysis.hpp"

namespace basiscope {

/// If nothing changes, a limit is reached within 24 months, or it is passed already. The limits are the disk
/// budget of the plan, the limit of the database, and the most rows that HANA allows in a table or
/// partition. The finding is critical if the limit is reached within 90 days. The plan takes the rate of
/// growth from the ages of the rows, and `basiscope database` takes it from the size lists. If the lists
/// give no rate, a table is reported from 90 % of HANA's limit. The IDoc calculator warns if EDID4 would
/// reach 80 % of that limit.
const Rule rules::growth_limit{.id = "growth.limit",
                               .title = say("Growth nears a limit"),
                               .area = "growth",
                               .link = {say("Open the plan"), "plan"},
                               .thresholds = {&bulk_load_factor},
                               .manual =
                                   "A limit is reached within 24 months: your disk budget, the [limit of the "
                                   "database](database.md#growth), or HANA's 2 billion rows in a partition. "
                                   "Within 90 days, it is critical."};

}  // namespace basiscope
