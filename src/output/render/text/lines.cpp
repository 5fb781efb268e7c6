#include "render/text/lines.hpp"

#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// The label, then the values.
Lines cells_of(const Table& table, std::size_t column, std::size_t rows) {
  Lines cells{shown(table.columns[column].label)};
  for (std::size_t row = 0; row < rows; ++row) cells.push_back(shown(table.rows[row][column]));
  return cells;
}

}  // namespace

std::string shown(const Value& value) {
  return printable(value.display(Audience::terminal));
}

Lines wrap(std::string_view lead, const Message& text, std::size_t width) {
  const std::size_t indent = display_width(lead);
  const std::string safe = shown(text);
  Lines lines{std::string(lead)};
  std::size_t used = 0;
  for (const std::string_view word : split(safe, ' ')) {
    if (used > 0 && indent + used + 1 + display_width(word) > width) {
      lines.emplace_back(indent, ' ');
      used = 0;
    }
    if (used > 0) lines.back() += ' ';
    lines.back() += word;
    used += display_width(word) + (used > 0 ? 1 : 0);
  }
  return lines;
}

Lines align(const Table& table, std::size_t rows, std::size_t width) {
  constexpr std::size_t gutter = 2;
  constexpr std::size_t least_text = 14;
  Lines lines(rows + 1);
  std::size_t used = 0;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    if (table.columns[column].for_programs) continue;
    const Lines cells = cells_of(table, column, rows);
    if (std::all_of(cells.begin() + 1, cells.end(), [](const std::string& cell) { return cell.empty(); }))
      continue;
    std::size_t needed = 0;
    for (const std::string& cell : cells) needed = std::max(needed, display_width(cell));
    const Unit unit = table.columns[column].unit;
    const std::size_t room = width - std::min(width, used);
    // A figure is never cut short, since it would read as another.
    if (needed > room && (unit != Unit::text || room < least_text)) break;
    needed = std::min(needed, room);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string cell = shorten(cells[i], needed);
      const std::string padding(needed - display_width(cell), ' ');
      lines[i] += (is_numeric(unit) ? padding + cell : cell + padding) + std::string(gutter, ' ');
    }
    used += needed + gutter;
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return lines;
}

}  // namespace basiscope
