#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_candidate{
    .id = "buffer.candidate",
    .title = say("Table may be worth buffering"),
    .area = "buffering",
    .owner = say("Basis, with the developers"),
    .link = {say("Open the table and its factors"), "buffering/advice?name={subject}"},
    .manual = ""};

}  // namespace basiscope
