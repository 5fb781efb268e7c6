#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_change_type{
    .id = "buffer.change_type",
    .title = say("Buffer this table differently"),
    .area = "buffering",
    .owner = say("Basis, with the developers"),
    .link = {say("Open the table and its factors"), "buffering/advice?name={subject}"},
    .manual = ""};

}  // namespace basiscope
