#include "rules/calc.hpp"

namespace basiscope {

const Rule rules::calc_overloaded{
    .id = "calc.overloaded", .title = say("The queue grows without end"), .area = "growth", .manual = ""};

}  // namespace basiscope
