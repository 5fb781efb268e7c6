#include "rules/analysis.hpp"

namespace basiscope {

const Rule rules::growth_oversized{.id = "growth.oversized",
                                   .title = say("Table is larger than the data explains"),
                                   .area = "growth",
                                   .link = {say("Open the plan"), "plan"},
                                   .manual =
                                       "A table has twice the exported rows, or three times the size that "
                                       "they explain, and at least 10 MB more."};

}  // namespace basiscope
