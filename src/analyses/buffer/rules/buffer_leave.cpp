#include "checks/buffer.hpp"
#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_leave{
    .id = "buffer.leave",
    .title = say("Do not buffer this table"),
    .area = "buffering",
    .owner = basis_and_developers,
    .link = to_table_advice,
    .manual =
        "A table that you describe to [`buffer design`](buffering.md#a-new-table) should not be buffered. "
        "The note gives the reason."};

const BufferCheck checks::buffer_leave{
    .on_table = [](const BufferAdvice& advice, const BufferSystem& system, std::vector<Finding>& found) {
      if (!advice.use->is_design || advice.kind != BufferAdvice::Kind::leave) return;
      constexpr Phrase action = say(R"(In SE13, choose "Buffering not allowed".)");
      found.push_back(table_finding(rules::buffer_leave, advice, system, action, advice.saved_s));
    }};

}  // namespace basiscope
