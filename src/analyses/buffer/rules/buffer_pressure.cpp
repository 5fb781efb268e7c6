#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_pressure{.id = "buffer.pressure",
                                  .title = say("Table buffer is short of room"),
                                  .area = "buffering",
                                  .owner = say("Basis, with the developers"),
                                  .manual = ""};

}  // namespace basiscope
