#include "checks/buffer.hpp"
#include "rules/buffer.hpp"

namespace basiscope {

const Rule rules::buffer_leave{
    .id = "buffer.leave",
    .title = say("Do not buffer this table"),
    .area = "buffering",
    .owner = basis_and_developers,
    .link = to_table_advice,
    .manual = "The [new table](buffering.md#a-new-table) that you described should not be buffered."};

const BufferCheck checks::buffer_leave{
    .on_table = [](const BufferAdvice& advice, const BufferSystem& system, std::vector<Finding>& found) {
      if (!advice.use->is_design || advice.kind != BufferAdvice::Kind::leave) return;
      constexpr Phrase action = say(R"(In SE13, choose "Buffering not allowed".)");
      found.push_back(table_finding(rules::buffer_leave, advice, system, action, advice.saved_s));
    }};

}  // namespace basiscope
