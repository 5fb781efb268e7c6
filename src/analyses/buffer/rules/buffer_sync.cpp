#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_sync{.id = "buffer.sync",
                              .title = say("Buffer synchronisation is set wrongly"),
                              .area = "buffering",
                              .owner = say("Basis, with the developers"),
                              .manual = ""};

}  // namespace basiscope
