#include "checks/buffer.hpp"
#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_unnoticed{.id = "buffer.unnoticed",
                                   .title = say("Write leaves the buffers stale"),
                                   .area = "buffering",
                                   .owner = basis_and_developers,
                                   .manual =
                                       "Native SQL or an AMDP method writes to a buffered table. This is "
                                       "critical, because every server keeps its old rows."};

const BufferCheck checks::buffer_unnoticed{
    .on_statement = [](const JudgedStatement& judged, std::vector<Finding>& found) {
      if (judged.verdict.kind == SqlVerdict::Kind::unnoticed)
        found.push_back(judged.finding(rules::buffer_unnoticed, Severity::critical));
    }};

}  // namespace basiscope
