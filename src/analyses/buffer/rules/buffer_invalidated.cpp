#include "checks/buffer.hpp"
#include "rules/buffer.hpp"

namespace basiscope {

/// A statement writes by WHERE to a table with single-record buffering, or to a table with generic buffering
/// without giving the start of the generic key. That is a warning. Any write to a fully buffered table also
/// invalidates all of it, but is only a note, since it cannot be avoided.
const Rule rules::buffer_invalidated{
    .id = "buffer.invalidated",
    .title = say("Write invalidates the whole table"),
    .area = "buffering",
    .owner = basis_and_developers,
    .manual = "A statement invalidates all buffered rows of a table, for example by writing with WHERE."};

const BufferCheck checks::buffer_invalidated{
    .on_statement = [](const JudgedStatement& judged, std::vector<Finding>& found) {
      if (judged.verdict.kind == SqlVerdict::Kind::invalidates_table)
        found.push_back(judged.finding(rules::buffer_invalidated, Severity::warning));
    }};

}  // namespace basiscope
