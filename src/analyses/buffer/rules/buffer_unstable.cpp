#include "checks/buffer.hpp"
#include "options/named.hpp"
#include "rules/buffer.hpp"

namespace basiscope {

/// A buffered table changes more often than a table of its size should, but its buffer still saves time.
/// This note is also given if its rows are rewritten so often that more than 1 % of the reads on other
/// servers are stale.
const Rule rules::buffer_unstable{
    .id = "buffer.unstable",
    .title = say("Buffered table changes often"),
    .area = "buffering",
    .owner = basis_and_developers,
    .link = to_table_advice,
    .manual = "A buffered table changes often for its size, but its buffer still saves time."};

const BufferCheck checks::buffer_unstable{
    .on_table = [](const BufferAdvice& advice, const BufferSystem& system, std::vector<Finding>& found) {
      if (!advice.is_unstable) return;
      const Message action =
          say("Leave it for now, and find out with ST05 or {command} which program changes it.",
              named::buffer_sql_command);
      found.push_back(table_finding(rules::buffer_unstable, advice, system, action, advice.saved_s));
    }};

}  // namespace basiscope
