#include "read/limits.hpp"

#include "options/named.hpp"
#include "util/say.hpp"

namespace basiscope::limits {
namespace {

constexpr Phrase leave_content_out = say("Leave out the columns that hold content.");

}  // namespace

void check_line(std::size_t size, Phrase what) {
  if (size <= longest_line) return;
  throw Failure({.cause = say("{part_of_file} is longer than {size}", what, Bytes{longest_line}),
                 .remedy = leave_content_out});
}

void check_cell(std::string_view cell, std::int64_t line) {
  if (cell.size() <= longest_cell) return;
  throw Failure({.line = line,
                 .cause = say("a cell is longer than {size}", Bytes{longest_cell}),
                 .remedy = leave_content_out});
}

void check_columns(std::size_t count, std::int64_t line) {
  if (count <= most_columns) return;
  throw Failure({.line = line,
                 .cause = say("a row has more than {most} columns", most_columns),
                 .remedy = say("Export only the columns that {list} lists.", named::tables_command)});
}

void check_expansion(std::int64_t packed, std::int64_t unpacked) {
  if (unpacked <= free_expansion || unpacked / most_expansion <= packed) return;
  throw Failure(
      {.cause = say("it unpacks to more than {most} times its size", most_expansion),
       .remedy = say("No real export is packed so tightly. If you trust the file, unpack it first.")});
}

}  // namespace basiscope::limits
