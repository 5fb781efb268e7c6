#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string_view>

#include "read/furniture.hpp"
#include "read/table.hpp"
#include "read/text/record.hpp"

namespace basiscope {

/// How the lines of a text file make rows.
class Layout {
 public:
  virtual ~Layout() = default;
  /// A place near the end of `lines` where a row begins, or 0 if more text is needed to find one.
  /// `lines` begins with a row and ends with a line feed.
  virtual std::size_t cut(std::string_view lines) const = 0;
  /// Finds the rows of the chunk's text, which is UTF-8 and ends with a line feed.
  virtual void split(Chunk& chunk, const Heading& heading) const = 0;
};

/// One way to read a file, judged on its first lines.
struct LayoutGuess {
  std::unique_ptr<Layout> layout;
  Heading heading;
  int known_labels = 0;
  /// The share of lines that fit.
  double fit = 0;
  Dialect dialect;
  /// The lines that its rows take, below the header.
  std::set<std::int64_t> row_lines;

  /// Whether its header is no more than a text in one of the cells that `other` finds.
  bool lies_within(const LayoutGuess& other) const {
    return dialect.separator != other.dialect.separator && fit < other.fit &&
           other.row_lines.contains(heading.lines_before);
  }
};

/// The lines of a chunk after `find_marks`.
class MarkedLines {
 public:
  explicit MarkedLines(const Chunk& chunk) : text_(chunk.text), marks_(chunk.marks) {}

  std::size_t size() const { return marks_.line_ends.size(); }
  /// The index in the marks of the line's first cell.
  std::uint32_t first_cell(std::size_t line) const { return line == 0 ? 0 : marks_.line_ends[line - 1]; }
  std::size_t cells(std::size_t line) const { return marks_.line_ends[line] - first_cell(line); }
  /// From the start of `line` to the end of the chunk.
  std::string_view from(std::size_t line) const { return text_.substr(marks_.cell_starts[first_cell(line)]); }
  /// The lines `first` to `last`, without the last line end.
  std::string_view span(std::size_t first, std::size_t last) const {
    std::string_view text = from(first);
    text.remove_suffix(from(last + 1).size() + 1);
    if (text.ends_with('\r')) text.remove_suffix(1);
    return text;
  }
  std::string_view operator[](std::size_t line) const { return span(line, line); }

 private:
  std::string_view text_;
  const Marks& marks_;
};

/// Adds a line that has as many cells as the header, which are at least two, unless it is no data.
inline void add_line_in_place(Chunk& chunk, const Heading& heading, std::uint32_t first_cell,
                              std::size_t line, bool quoted) {
  chunk.add_in_place(first_cell, static_cast<std::int64_t>(line) + 1, quoted);
  const RowView row(chunk.text.data(), &chunk.marks.cell_starts[first_cell], nullptr, quoted);
  const std::size_t first = row.raw(0).empty() ? 1 : 0;
  if (!is_plainly_data(quoted ? row[first] : row.raw(first), heading.labels[first], *heading.words))
    screen_last_row(chunk, heading);
}

/// The last line of `lines`, with its line feed.
inline std::string_view last_line(std::string_view lines) {
  return lines.substr(lines.substr(0, lines.size() - 1).rfind('\n') + 1);
}

}  // namespace basiscope
