#include "checks/buffer.hpp"
#include "rules/buffer.hpp"

namespace basiscope {

/// A table is not buffered, none of the seven factors is against it, and a buffer would save at least a
/// quarter of its database time. It is never raised for a cluster table, for the data class APPL1, or if
/// buffering is "not allowed". A table whose name does not start with Z, Y or T9 must also be business-
/// critical, or have `buffer_strong_reads` reads a day. It is a warning if it saves 10 minutes a day, and
/// else a note.
const Rule rules::buffer_enable{
    .id = "buffer.enable",
    .title = say("Buffer this table"),
    .area = "buffering",
    .owner = basis_and_developers,
    .link = to_table_advice,
    .thresholds = {&buffer_size_mb, &buffer_stable_size_mb, &buffer_share_percent, &buffer_least_reads,
                   &buffer_strong_reads, &buffer_change_percent, &buffer_change_percent_1mb,
                   &buffer_change_percent_5mb, &db_call_cost, &db_row_cost, &buffer_read_cost},
    .manual =
        "None of [the seven factors](buffering.md#the-seven-factors) is against buffering, and it saves a "
        "quarter of the table's database time. One of SAP's own tables must also be business-critical, or "
        "have `buffer_strong_reads` reads a day."};

const BufferCheck checks::buffer_enable{
    .on_table = [](const BufferAdvice& advice, const BufferSystem& system, std::vector<Finding>& found) {
      if (advice.kind == BufferAdvice::Kind::enable)
        found.push_back(setting_finding(rules::buffer_enable, advice, system));
    }};

}  // namespace basiscope
