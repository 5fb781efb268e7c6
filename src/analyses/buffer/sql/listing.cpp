#include "buffer/sql/listing.hpp"

#include <algorithm>

#include "util/text.hpp"

namespace basiscope {
namespace {

struct ListedLine {
  std::int64_t number = 0;
  /// Without its indentation.
  std::string_view code;
  /// Where the code begins: within the line, and after the number.
  std::size_t column = 0;
  std::size_t gap = 0;
};

/// "12 code", "000120 code", "12: code" or "|  12|code|". Arrows in place of a number mean the next one.
std::optional<ListedLine> listed_line(std::string_view line, std::int64_t before) {
  constexpr std::size_t most_digits = 9;
  const auto after = [&](std::string_view characters, std::size_t from) {
    return std::min(line.find_first_not_of(characters, from), line.size());
  };
  const std::size_t begin = after(" \t|", 0);
  const bool has_arrows = line.substr(begin).starts_with(">>>");
  std::size_t end = after(has_arrows ? ">" : "0123456789", begin);
  if (end == begin || end - begin > most_digits) return std::nullopt;
  const std::int64_t number =
      has_arrows ? before + 1 : std::stoll(std::string(line.substr(begin, end - begin)));
  const std::size_t next = after(" ", end);
  if (next < line.size() && (line[next] == '|' || line[next] == ':'))
    end = next + 1;
  else if (end < line.size() && !is_blank(line[end]) && line[end] != '*')
    return std::nullopt;
  if (number <= before) return std::nullopt;
  const std::size_t column = after(" \t", end);
  std::string_view code = trim(line.substr(column));
  if (contains(line.substr(0, begin), "|") && code.ends_with('|')) code.remove_suffix(1);
  return ListedLine{number, code, column, column - end};
}

}  // namespace

std::optional<NumberedSource> without_line_numbers(std::string_view text) {
  std::vector<ListedLine> lines;
  std::int64_t latest = 0;
  std::size_t numbered = 0;
  std::size_t others = 0;
  std::size_t least_column = std::string_view::npos;
  std::size_t least_gap = std::string_view::npos;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    const std::optional<ListedLine> listed = listed_line(line, latest);
    lines.push_back(listed.value_or(ListedLine{.code = line}));
    if (!listed) {
      others += trim(line).empty() ? 0 : 1;
      continue;
    }
    ++numbered;
    latest = listed->number;
    if (listed->code.empty()) continue;
    least_column = std::min(least_column, listed->column);
    least_gap = std::min(least_gap, listed->gap);
  }
  if (numbered <= others) return std::nullopt;

  NumberedSource source;
  for (const ListedLine& line : lines) {
    const bool is_numbered = line.number > 0;
    const bool is_before_the_code = !is_numbered && (source.numbers.empty() || source.numbers.back() == 0);
    const bool is_frame = !is_numbered && line.code.find_first_not_of("-| \r") == std::string_view::npos;
    // An asterisk starts a comment only in the first column of the code.
    if (is_numbered && line.column > least_column && line.gap > least_gap) source.code += ' ';
    if (!is_before_the_code && !is_frame) source.code += line.code;
    source.code += '\n';
    source.numbers.push_back(is_numbered || is_before_the_code ? line.number : source.numbers.back());
  }
  return source;
}

}  // namespace basiscope
