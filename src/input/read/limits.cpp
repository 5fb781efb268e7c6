#include "read/limits.hpp"

#include <fmt/core.h>

#include "util/units.hpp"
#include "util/utf8.hpp"

namespace basiscope::limits {
namespace {

constexpr const char* leave_content_out = "Leave out the columns that hold content.";

}  // namespace

void check_line(std::size_t size, std::string_view what) {
  if (size <= longest_line) return;
  throw Failure({.cause = fmt::format("{} is longer than {} MB", what, longest_line >> 20U),
                 .remedy = leave_content_out});
}

void check_cell(std::string_view cell, std::int64_t line) {
  if (cell.size() <= longest_cell) return;
  throw Failure({.line = line,
                 .cause = fmt::format("a cell is longer than {} MB", longest_cell >> 20U),
                 .remedy = leave_content_out});
}

void check_columns(std::size_t count, std::int64_t line) {
  if (count <= most_columns) return;
  throw Failure({.line = line,
                 .cause = fmt::format("a row has more than {} columns", format_count(most_columns)),
                 .remedy = say("Export only the columns that `basiscope tables` lists.")});
}

void check_expansion(std::int64_t packed, std::int64_t unpacked) {
  if (unpacked <= free_expansion || unpacked / most_expansion <= packed) return;
  throw Failure({.cause = fmt::format("it unpacks to more than {} times its size", most_expansion),
                 .remedy = say("No export does. If you trust it, unpack it first.")});
}

}  // namespace basiscope::limits
