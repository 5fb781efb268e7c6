#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_scan{.id = "buffer.scan",
                              .title = say("Read scans the buffer"),
                              .area = "buffering",
                              .owner = say("Basis, with the developers"),
                              .manual = ""};

}  // namespace basiscope
