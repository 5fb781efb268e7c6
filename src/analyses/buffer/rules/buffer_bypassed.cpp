#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_bypassed{
    .id = "buffer.bypassed",
    .title = say("Reads bypass the buffer"),
    .area = "buffering",
    .owner = say("Basis, with the developers"),
    .link = {say("Open the table and its factors"), "buffering/advice?name={subject}"},
    .manual = ""};

}  // namespace basiscope
