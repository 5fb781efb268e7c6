#include "rules/spool.hpp"

namespace basiscope {

const Rule rules::spool_orphans{
    .id = "spool.orphans",
    .title = say("Orphaned entries"),
    .area = "spool",
    .link = {say("Open the spool"), "report/spool"},
    .manual =
        "Spool data without a request, requests without data, or job logs without a job. It needs a "
        "[whole](coverage.md) export of the other table, and rows newer than that export are not judged."};

}  // namespace basiscope
