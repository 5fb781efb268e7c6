#include "read/text/client_error.hpp"

#include <array>

#include "util/text.hpp"

namespace basiscope {
namespace {

/// What stands before and after the number that opens a message.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> message_openings{
    {{"* ", ": "},
     {"* -", ": "},
     {"ORA-", ": "},
     {"SP2-", ": "},
     {"SQL", "N "},
     {"SQL", "C "},
     {"DB2", "E "},
     {"Msg ", ", Level "}}};

bool is_client_error(std::string_view line) {
  return std::any_of(message_openings.begin(), message_openings.end(), [line](const auto& opening) {
    const auto& [before, after] = opening;
    const std::size_t end = line.find(after, before.size());
    return line.starts_with(before) && end != std::string_view::npos &&
           all_digits(line.substr(before.size(), end - before.size()));
  });
}

}  // namespace

std::optional<Diagnostic> find_client_error(std::string_view head) {
  constexpr std::int64_t most_lines = 30;
  for (std::int64_t number = 1; number <= most_lines && !head.empty(); ++number) {
    const std::string_view line = trim(take_line(head));
    if (!is_client_error(line)) continue;
    return Diagnostic{.line = number,
                      .value = std::string(line),
                      .cause = say("this is a database's error message, and no table"),
                      .remedy = say("Correct what it complains of, and run the query again.")};
  }
  return std::nullopt;
}

}  // namespace basiscope
