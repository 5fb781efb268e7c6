#include "rules/plan.hpp"

namespace basiscope {

const Rule rules::plan_action{.id = "plan.action",
                              .title = say("Clean up"),
                              .area = "growth",
                              .manual = "With `basiscope plan`: an [action](plan.md#actions) and its steps."};

}  // namespace basiscope
