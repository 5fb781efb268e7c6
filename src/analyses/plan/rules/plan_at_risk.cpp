#include "rules/plan.hpp"

namespace basiscope {

const Rule rules::plan_at_risk{.id = "plan.at_risk",
                               .title = say("Clean-up may break a hold or minimum"),
                               .area = "growth",
                               .manual =
                                   "The clean-up that runs today cuts earlier than a hold or minimum allows, "
                                   "and no row of that class has outlived it."};

}  // namespace basiscope
