#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_invalidated{.id = "buffer.invalidated",
                                     .title = say("Write invalidates the whole table"),
                                     .area = "buffering",
                                     .owner = say("Basis, with the developers"),
                                     .manual = ""};

}  // namespace basiscope
