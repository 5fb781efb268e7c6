#include "read/markup/cell_style.hpp"

#include "read/limits.hpp"

namespace basiscope {
namespace {

/// The format without its quoted text, escapes and bracketed colours or locales.
std::string format_letters(std::string_view code) {
  std::string letters;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
      ++at;
    } else if (code[at] == '"' || code[at] == '[') {
      at = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
    } else {
      letters += to_lower(code[at]);
    }
  }
  return letters;
}

std::string serial_text(double serial, CellStyle::Kind kind, bool from_1904) {
  constexpr double days_to_1904 = 1462;
  const bool only_time = serial < 1 || (kind == CellStyle::Kind::time && serial < 2);
  const DateValue date = from_serial(serial + (from_1904 && !only_time ? days_to_1904 : 0));
  if (date.reading != Reading::valid) return {};
  if (!only_time) return format_day(date.day) + (date.time ? ' ' + format_clock(*date.time) : "");
  // A whole day is 24:00:00.
  return format_clock(date.time.value_or(0) + (date.day - from_serial(0).day) * one_day);
}

}  // namespace

CellStyle style_of_format(std::string_view code) {
  constexpr std::size_t longest_format = 255;
  const std::string letters = format_letters(code);
  if (letters.size() > 1 && letters.find_first_not_of('0') == std::string::npos) {
    return {CellStyle::Kind::padded, std::min(letters.size(), longest_format)};
  }
  if (contains(letters, "general") || contains(letters, "standard")) return {};
  if (letters.find_first_of("yd") != std::string::npos) return {CellStyle::Kind::date};
  return {letters.find_first_of("hms") != std::string::npos ? CellStyle::Kind::time
                                                            : CellStyle::Kind::number};
}

void set_text(GridRow& row, std::size_t column, std::string_view text) {
  // A spreadsheet stores empty cells that have a format, however far out.
  if (column >= limits::most_columns && text.empty()) return;
  limits::check_columns(std::min(column, limits::most_columns) + 1, row.line);
  limits::check_cell(text, row.line);
  if (row.cells.size() <= column) {
    row.cells.resize(column);
    row.cells.emplace_back(text);
    return;
  }
  row.cells[column] = text;
  if (column < row.numbers.size()) row.numbers[column] = false;
}

void set_number(GridRow& row, std::size_t column, std::string_view stored, const CellStyle& style,
                bool from_1904) {
  const std::optional<std::string> number = read_number(trim(stored), DecimalMark::point);
  set_text(row, column, number ? *number : stored);
  if (!number) return;
  std::string& cell = row.cells[column];
  if (style.kind == CellStyle::Kind::date && cell == "0") {
    cell.clear();
  } else if (style.kind == CellStyle::Kind::date || style.kind == CellStyle::Kind::time) {
    std::string text = serial_text(value_of_number(cell), style.kind, from_1904);
    if (!text.empty()) cell = std::move(text);
  } else if (style.kind == CellStyle::Kind::padded && all_digits(cell)) {
    cell.insert(0, style.digits - std::min(style.digits, cell.size()), '0');
  } else {
    row.numbers.resize(row.cells.size());
    row.numbers[column] = true;
  }
}

}  // namespace basiscope
