#include "rules/idocs.hpp"

namespace basiscope {

const Rule rules::idoc_error_backlog{
    .id = "idoc.error_backlog",
    .title = say("IDoc errors pile up"),
    .area = "idocs",
    .owner = say("Basis, with the owner of the interface"),
    .link = {say("Open the IDocs in error"), "report/idocs?status=error"},
    .manual = "IDocs are in an error status `idoc_error_days` 3 after their creation. A note below ten."};

}  // namespace basiscope
