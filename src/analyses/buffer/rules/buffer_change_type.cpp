#include "checks/buffer.hpp"
#include "rules/buffer.hpp"

namespace basiscope {

/// A table is buffered, and another type of buffering or another length of the generic key would at least
/// halve its database time. It is a warning if that saves 10 minutes a day, and else a note.
const Rule rules::buffer_change_type{
    .id = "buffer.change_type",
    .title = say("Buffer this table differently"),
    .area = "buffering",
    .owner = basis_and_developers,
    .link = to_table_advice,
    .manual =
        "Another type of buffering, or another generic key, would at least halve the table's database time."};

const BufferCheck checks::buffer_change_type{
    .on_table = [](const BufferAdvice& advice, const BufferSystem& system, std::vector<Finding>& found) {
      if (advice.kind == BufferAdvice::Kind::change_type)
        found.push_back(setting_finding(rules::buffer_change_type, advice, system));
    }};

}  // namespace basiscope
