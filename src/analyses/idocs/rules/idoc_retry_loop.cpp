#include "rules/idocs.hpp"

namespace basiscope {

const Rule rules::idoc_retry_loop{
    .id = "idoc.retry_loop",
    .title = say("IDoc is retried without end"),
    .area = "idocs",
    .owner = say("Basis, with the owner of the interface"),
    .link = {say("Open the IDocs"), "report/idocs"},
    .manual = "An IDoc has `idoc_retry_rows` 50 status records. The 20 largest are findings."};

}  // namespace basiscope
