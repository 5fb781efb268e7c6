#include "rules/idocs.hpp"

namespace basiscope {

const Rule rules::idoc_stuck{
    .id = "idoc.stuck",
    .title = say("IDocs are stuck in status"),
    .area = "idocs",
    .owner = say("Basis, with the owner of the interface"),
    .link = {say("Open these IDocs"), "report/idocs?status={subject}"},
    .manual =
        "IDocs are in a waiting status `idoc_stuck_hours` 24 after their creation. One finding per status."};

}  // namespace basiscope
