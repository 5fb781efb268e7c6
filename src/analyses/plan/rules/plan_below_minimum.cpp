#include "rules/plan.hpp"

namespace basiscope {

const Rule rules::plan_below_minimum{
    .id = "plan.below_minimum",
    .title = say("Retention is below the minimum"),
    .area = "growth",
    .manual = "A retention that you asked for is below a class's minimum, which is kept instead."};

}  // namespace basiscope
