#include "rules/calc.hpp"

namespace basiscope {

const Rule rules::calc_no_solution{
    .id = "calc.no_solution", .title = say("The target cannot be met"), .area = "growth", .manual = ""};

}  // namespace basiscope
