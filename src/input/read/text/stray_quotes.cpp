#include "read/text/stray_quotes.hpp"

#include "util/text.hpp"

namespace basiscope {
namespace {

/// Whether one column starts with a digit in every row, as a key, date or count does.
bool share_a_figure(const std::vector<Record>& rows, std::size_t columns) {
  for (std::size_t column = 0; column < columns; ++column) {
    const auto has_figure = [&](const Record& row) {
      const std::string_view cell = column < row.cells.size() ? trim(row.cells[column]) : "";
      return !cell.empty() && is_digit(cell.front());
    };
    if (std::all_of(rows.begin(), rows.end(), has_figure)) return true;
  }
  return false;
}

/// Whether most lines of a record are as wide as rows, and look like rows. Width alone is too little, since a
/// text of several lines may well hold separators.
bool joins_rows(const Record& record, std::string_view text, Dialect dialect, std::size_t columns) {
  const bool tabs = dialect.separator == '\t';
  // SAP leaves out the empty cells at the end of a row of text with tabs.
  const std::size_t fewest = tabs ? std::max<std::size_t>(2, (2 * columns + 2) / 3) : columns;
  std::vector<Record> rows;
  std::size_t lines = 0;
  for (text = text.substr(0, record.size); !text.empty();) {
    const std::string_view line = take_line(text);
    lines += trim(line).empty() ? 0 : 1;
    Record row = read_record(line, dialect);
    if (row.cells.size() >= fewest && row.cells.size() <= columns) rows.push_back(std::move(row));
  }
  if (rows.size() < 2 || rows.size() * 2 <= lines) return false;
  if (columns > 2 && share_a_figure(rows, columns)) return true;
  if (!tabs) return record.cells.size() != columns;
  // A text that is indented with tabs has lines of any width, which begin with an empty cell.
  return record.cells.size() > columns || std::all_of(rows.begin(), rows.end(), [&](const Record& row) {
           return row.cells.size() == columns &&
                  row.cells.front().empty() == rows.front().cells.front().empty();
         });
}

}  // namespace

Record read_row(std::string_view text, Dialect dialect, std::size_t columns) {
  Record record = read_record(text, dialect);
  const bool may_join = record.lines > 1 || (dialect.separator == '\t' && record.cells.size() < columns);
  const auto holds_separator = [&](const std::string& cell) {
    return cell.find(dialect.separator) != std::string::npos;
  };
  if (!may_join || std::none_of(record.cells.begin(), record.cells.end(), holds_separator)) return record;
  if (record.lines == 1) {
    Record unquoted = read_record(text, {dialect.separator, false});
    return unquoted.cells.size() == columns ? unquoted : record;
  }
  if (!joins_rows(record, text, dialect, columns)) return record;
  Record line = read_record(text.substr(0, text.find('\n') + 1), dialect);
  line.open = false;
  return line;
}

}  // namespace basiscope
