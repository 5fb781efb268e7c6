#include "rules/calc.hpp"

namespace basiscope {

const Rule rules::calc_too_few_workers{
    .id = "calc.too_few_workers", .title = say("Too few work processes"), .area = "growth", .manual = ""};

}  // namespace basiscope
