#include "rules/analysis.hpp"

namespace basiscope {

const Rule rules::input_unjudged{
    .id = "input.unjudged",
    .title = say("Rows could not be judged"),
    .area = "growth",
    .manual =
        "Rows of jobs, IDocs or messages were rejected, or lost a [stray date](reading.md#the-as-of-time), "
        "and their status does not show that they succeeded."};

}  // namespace basiscope
