#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_disable{
    .id = "buffer.disable",
    .title = say("Stop buffering this table"),
    .area = "buffering",
    .owner = say("Basis, with the developers"),
    .link = {say("Open the table and its factors"), "buffering/advice?name={subject}"},
    .manual = ""};

}  // namespace basiscope
