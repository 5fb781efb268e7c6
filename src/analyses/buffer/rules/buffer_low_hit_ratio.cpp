#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_low_hit_ratio{.id = "buffer.low_hit_ratio",
                                       .title = say("Table buffer misses often"),
                                       .area = "buffering",
                                       .owner = say("Basis, with the developers"),
                                       .manual = ""};

}  // namespace basiscope
