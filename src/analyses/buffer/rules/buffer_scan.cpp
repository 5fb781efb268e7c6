#include "checks/buffer.hpp"
#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_scan{.id = "buffer.scan",
                              .title = say("Read scans the buffer"),
                              .area = "buffering",
                              .owner = basis_and_developers,
                              .manual =
                                  "A statement reads through a whole buffered table, because it does not "
                                  "give the first key field with `=`."};

const BufferCheck checks::buffer_scan{
    .on_statement = [](const JudgedStatement& judged, std::vector<Finding>& found) {
      if (judged.verdict.kind == SqlVerdict::Kind::scans)
        found.push_back(judged.finding(rules::buffer_scan, Severity::info));
    }};

}  // namespace basiscope
