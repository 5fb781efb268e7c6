#include "idocs/error_text.hpp"

#include "util/text.hpp"

namespace basiscope {
namespace {

std::string with_message_id(Name id, std::string_view text, const Snapshot& data) {
  return data.text(id).append(id != Name::none && !text.empty() ? ": " : "").append(text);
}

}  // namespace

std::string with_variables(std::string_view text, std::span<const std::string_view> variables) {
  constexpr std::size_t most_variables = 4;
  std::string filled;
  std::size_t bare = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char sign = text[at];
    const char next = at + 1 < text.size() ? text[at + 1] : ' ';
    const bool is_sign = sign == '&' || sign == '$';
    if (!is_sign || next == sign) {
      filled += sign;
      at += is_sign ? 1 : 0;
      continue;
    }
    const bool is_numbered = next >= '1' && next <= '4';
    const std::size_t index = is_numbered ? static_cast<std::size_t>(next - '1') : bare++;
    if (index < variables.size()) {
      filled += variables[index];
    } else if (index < most_variables) {
      filled += text.substr(at, is_numbered ? 2 : 1);
    }
    at += is_numbered ? 1 : 0;
  }
  return std::string(trim(filled));
}

std::string describe(const IdocMessage& message, const Snapshot& data) {
  return with_message_id(message.id, data.names[message.text], data);
}

std::string describe(const IdocStatusRow& row, const Context& context) {
  const Snapshot& data = context.data;
  const IdocMessage& message = data.idocs.messages[row.kind];
  if (row.variables == Name::none || context.facts.system.is_anonymous) return describe(message, data);
  const std::string_view all = data.names[row.variables];
  const std::vector<std::string_view> variables =
      split(all.substr(0, all.size() - 1), IdocStatusRow::end_of_variable);
  return with_message_id(message.id, with_variables(data.names[message.text], variables), data);
}

const IdocStatusRow* status_row_of(const Idoc& idoc, const IdocData& idocs) {
  const IdocStatusRow* last = nullptr;
  for (const IdocStatusRow& row : with_number(idocs.statuses, idoc.key)) {
    if (row.key.matches(idoc.key) && idocs.messages[row.kind].status == idocs.kinds[idoc.kind].status)
      last = &row;
  }
  return last;
}

}  // namespace basiscope
