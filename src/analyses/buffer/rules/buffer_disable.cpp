#include "checks/buffer.hpp"
#include "rules/buffer.hpp"

namespace basiscope {

/// A table is buffered, and one of four things is true. Its readers must not see outdated data. Or it is too
/// large, and is seldom read or does not stay in the buffer. Or its changes pass
/// `buffer_change_limit_percent` of its accesses. Or they pass the limit for its size, and its reloads cost
/// more than its hits save, or its buffer answers under half of its reads. A table whose name does not start
/// with Z, Y or T9 needs a strong reason, such as a buffer that costs time. ST10's invalidations and rows
/// alone never raise it, since SE16 inflates them. It is a warning if unbuffering saves time, or if stale
/// reads or lack of room speak against the buffer, and else a note.
const Rule rules::buffer_disable{
    .id = "buffer.disable",
    .title = say("Stop buffering this table"),
    .area = "buffering",
    .owner = basis_and_developers,
    .link = to_table_advice,
    .thresholds = {&buffer_change_limit_percent, &buffer_size_mb, &buffer_least_reads},
    .manual =
        "A buffered table changes too often, is too large, or must never be read with outdated data. One of "
        "SAP's own tables needs a strong reason."};

const BufferCheck checks::buffer_disable{
    .on_table = [](const BufferAdvice& advice, const BufferSystem& system, std::vector<Finding>& found) {
      if (advice.kind != BufferAdvice::Kind::disable) return;
      found.push_back(setting_finding(rules::buffer_disable, advice, system));
      if (advice.saved_s > 0 || advice.factors.staleness.is_against() || advice.factors.room.is_against())
        found.back().severity = Severity::warning;
    }};

}  // namespace basiscope
