#include "rules/calc.hpp"

namespace basiscope {

const Rule rules::calc_never_clears{
    .id = "calc.never_clears", .title = say("The backlog never clears"), .area = "growth", .manual = ""};

}  // namespace basiscope
