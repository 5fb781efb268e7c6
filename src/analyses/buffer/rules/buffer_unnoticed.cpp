#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_unnoticed{.id = "buffer.unnoticed",
                                   .title = say("Write leaves the buffers stale"),
                                   .area = "buffering",
                                   .owner = say("Basis, with the developers"),
                                   .manual = ""};

}  // namespace basiscope
