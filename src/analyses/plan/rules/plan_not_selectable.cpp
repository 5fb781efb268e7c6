#include "rules/plan.hpp"

namespace basiscope {

const Rule rules::plan_not_selectable{
    .id = "plan.not_selectable",
    .title = say("The clean-up program cannot tell this class apart"),
    .area = "growth",
    .manual =
        "The clean-up program cannot tell a class from other rows, so the plan [keeps those "
        "too](plan.md#what-a-program-cannot-tell-apart)."};

}  // namespace basiscope
