#include "rules/plan.hpp"

namespace basiscope {

const Rule rules::plan_no_fit{.id = "plan.no_fit",
                              .title = say("Nothing fits the budget"),
                              .area = "growth",
                              .manual = "No allowed retentions fit the budget."};

}  // namespace basiscope
