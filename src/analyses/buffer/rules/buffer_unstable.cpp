#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_unstable{
    .id = "buffer.unstable",
    .title = say("Buffered table changes often"),
    .area = "buffering",
    .owner = say("Basis, with the developers"),
    .link = {say("Open the table and its factors"), "buffering/advice?name={subject}"},
    .manual = ""};

}  // namespace basiscope
