#include "render/document/grid.hpp"

#include <algorithm>
#include <cmath>

#include "render/phrases.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {

namespace {

Grid::Cell cell_of(const TableColumn& column, const std::string& text) {
  if (text == blank_field) return {"", 0xFFFBE6};
  for (const Rating rating : {Rating::green, Rating::yellow, Rating::red}) {
    if (column.key == "state" && text == word_of(rating).text())
      return {text, colours::of(rating).paper, 1, colours::of(rating).ink};
  }
  return {text};
}

}  // namespace

Grid GridFitter::pairs(const std::vector<NamedValue>& facts) const {
  const Grid::Column label{.width = a4::text_width * 0.24};
  const Grid::Column value{.width = a4::text_width * 0.26};
  Grid grid{.columns = {label, value, label, value}, .has_header = false, .inset = 1.5};
  std::vector<std::vector<Grid::Cell>> long_rows;
  for (const NamedValue& fact : facts) {
    if (fact.label.empty()) continue;
    const Grid::Cell name{printed(fact.label), colours::white, 1, colours::muted};
    const std::string text = printed(fact.value);
    if (regular_.width(text, styles::cell.size) > value.width - 2 * grid.padding) {
      long_rows.push_back({name, {text, colours::white, 3}});
      continue;
    }
    if (grid.rows.empty() || grid.rows.back().size() == 4) grid.rows.emplace_back();
    grid.rows.back().insert(grid.rows.back().end(), {name, {text}});
  }
  if (!grid.rows.empty()) grid.rows.back().resize(4);
  grid.rows.insert(grid.rows.end(), long_rows.begin(), long_rows.end());
  return grid;
}

GridFitter::Need GridFitter::need_of(const TableColumn& column, const std::vector<std::string>& cells,
                                     bool tight) const {
  constexpr double widest_word = 175;
  constexpr double narrowest_prose = 90;
  constexpr double widest_prose = 300;
  const double size = styles::cell.size;
  Need need;
  for (const std::string& cell : cells) {
    need.wanted = std::max(need.wanted, std::min(regular_.width(cell, size), widest_prose));
    for (const std::string_view word : split(cell, ' '))
      need.least = std::max(need.least, std::min(regular_.width(word, size), widest_word));
  }
  const auto is_bound = [](const std::string& cell) { return !cell.empty() && is_letter(cell.front()); };
  if (column.unit == Unit::text)
    need.least = std::max(need.least, std::min(need.wanted, narrowest_prose * (tight ? 0.6 : 1)));
  else if (tight && std::any_of(cells.begin(), cells.end(), is_bound))
    need.least = std::max(need.least, need.wanted * 0.6);
  else
    need.least = std::max(need.least, need.wanted);
  const std::string label = printed(column.label);
  for (const std::string_view word : split(label, ' '))
    need.least = std::max(need.least, std::min(bold_.width(word, size), narrowest_prose));
  if (std::count(cells.begin(), cells.end(), blank_field) > 0)
    need.wanted = std::max(need.wanted, 1.4 * narrowest_prose);
  need.wanted = std::max({need.wanted, need.least, std::min(bold_.width(label, size), narrowest_prose)});
  const double frame = 2 * Grid().padding + 1;
  return {need.least + frame, need.wanted + frame};
}

Grid GridFitter::fit(const Table& table, std::size_t rows, std::size_t stride,
                     std::vector<Message>& dropped) const {
  Grid usual = fit(table, rows, stride, dropped, false);
  if (dropped.empty()) return usual;
  std::vector<Message> still_dropped;
  Grid tight = fit(table, rows, stride, still_dropped, true);
  if (!still_dropped.empty()) return usual;
  dropped.clear();
  return tight;
}

double GridFitter::height_of(const Block& block) const {
  const auto height = [&](const std::string& text, const TextStyle& style, double width) {
    constexpr double line_spacing = 1.3;
    const std::size_t lines = (style.bold ? bold_ : regular_).wrap(text, style.size, width).size();
    return static_cast<double>(lines) * style.size * line_spacing;
  };
  if (const auto* paragraph = std::get_if<Paragraph>(&block)) {
    const TextStyle& style = *paragraph->style;
    return style.space_before + height(paragraph->lead + paragraph->text, style, a4::text_width) +
           style.space_after;
  }
  const auto* const grid = std::get_if<Grid>(&block);
  if (grid == nullptr) return 0;
  std::vector<std::vector<Grid::Cell>> rows = grid->rows;
  rows.emplace_back();
  for (const Grid::Column& column : grid->columns) rows.back().push_back({column.label});
  double all = 0;
  for (const std::vector<Grid::Cell>& row : rows) {
    double highest = 0;
    for (std::size_t first = 0; const Grid::Cell& cell : row) {
      const double width = grid->width_of(first, cell.span) - grid->columns[first].indent - 2 * grid->padding;
      highest = std::max(highest, height(cell.text, *grid->style, width));
      first += cell.span;
    }
    all += highest + 2 * grid->inset;
  }
  return all;
}

Grid GridFitter::fit(const Table& table, std::size_t rows, std::size_t stride, std::vector<Message>& dropped,
                     bool tight) const {
  Grid grid{.rows = std::vector<std::vector<Grid::Cell>>((rows + stride - 1) / stride)};
  std::vector<Need> needs;
  Need total;
  for (std::size_t index = 0; index < table.columns.size(); ++index) {
    const TableColumn& column = table.columns[index];
    std::vector<std::string> cells;
    for (std::size_t row = (rows - 1) % stride; row < rows; row += stride)
      cells.push_back(printed(table.rows[row][index]));
    if (column.for_programs ||
        std::all_of(cells.begin(), cells.end(), [](const std::string& cell) { return cell.empty(); }))
      continue;
    const bool numeric = is_numeric(column.unit);
    const bool follows_figures =
        !grid.columns.empty() && grid.columns.back().align == Grid::Column::Align::right;
    const double indent = follows_figures && !numeric ? Grid::usual_indent : 0;
    Need need = need_of(column, cells, tight);
    need = {need.least + indent, need.wanted + indent};
    if (!dropped.empty() || total.least + need.least > a4::text_width) {
      dropped.push_back(column.label);
      continue;
    }
    needs.push_back(need);
    total = {total.least + need.least, total.wanted + need.wanted};
    grid.columns.push_back(
        {printed(column.label), 0, numeric ? Grid::Column::Align::right : Grid::Column::Align::left, indent});
    for (std::size_t row = 0; row < cells.size(); ++row)
      grid.rows[row].push_back(cell_of(column, cells[row]));
  }
  if (std::any_of(table.rows.begin(), table.rows.end(),
                  [](const Row& row) { return row.size() > 2 && row[1].exact() == blank_field; }))
    grid.inset = 7;
  for (std::size_t i = 0; i < needs.size(); ++i) {
    const auto [least, wanted] = needs[i];
    grid.columns[i].width =
        total.wanted <= a4::text_width
            ? wanted * a4::text_width / total.wanted
            : least + (wanted - least) * (a4::text_width - total.least) / (total.wanted - total.least);
  }
  return grid;
}

Grid state_grid(const Chart& chart, std::size_t moments) {
  Grid grid{.is_picture = true};
  for (const TableColumn& column : chart.columns)
    grid.columns.push_back({printed(column.label), a4::text_width / static_cast<double>(chart.columns.size()),
                            Grid::Column::Align::centre});
  for (std::size_t row = 0; row < std::min(moments, chart.rows.size()); ++row) {
    std::vector<Grid::Cell>& cells = grid.rows.emplace_back();
    for (const Value& value : chart.rows[row]) {
      Grid::Cell& cell = cells.emplace_back(Grid::Cell{printed(value)});
      for (const auto& [state, colour] : colours::states)
        cell.paper = state == value.english() ? colour : cell.paper;
    }
  }
  return grid;
}

Grid shaded_grid(const Chart& chart) {
  constexpr double first_width = 26;
  double largest = 0;
  for (const Row& row : chart.rows) {
    for (const Value& value : row) largest = std::max(largest, value.number().value_or(0));
  }
  // From white to a blue on which dark text still reads.
  const auto shade = [&](double value) {
    const auto channel = [&](double darkest) {
      return static_cast<Colour>(std::lround(255 - (255 - darkest) * (largest > 0 ? value / largest : 0)));
    };
    return channel(0x6C) << 16U | channel(0x9F) << 8U | channel(0xF5);
  };
  Grid grid{.columns = {{"", first_width}}, .padding = 0.5};
  const double width = (a4::text_width - first_width) / static_cast<double>(chart.columns.size() - 1);
  for (std::size_t i = 1; i < chart.columns.size(); ++i)
    grid.columns.push_back(
        {printed(chart.columns[i].label).substr(0, 2), width, Grid::Column::Align::centre});
  for (const Row& row : chart.rows) {
    std::vector<Grid::Cell>& cells = grid.rows.emplace_back(1, Grid::Cell{printed(row.front())});
    for (std::size_t i = 1; i < row.size(); ++i) {
      const double value = row[i].number().value_or(0);
      const std::string text =
          value < 999.5 ? format_number(value, value < 10 ? 1 : 0) : format_number(value / 1000, 0) + 'k';
      cells.push_back({row[i].empty() ? "" : text, shade(value)});
    }
  }
  return grid;
}

void continue_long_rows(Grid& grid) {
  constexpr std::size_t longest = 1200;
  for (auto row = grid.rows.begin(); row != grid.rows.end(); ++row) {
    std::vector<Grid::Cell> rest;
    for (std::size_t column = 0; column < row->size(); ++column) {
      std::string& text = (*row)[column].text;
      const std::size_t end = text.size() > longest ? text.rfind(' ', longest) : std::string::npos;
      if (end == std::string::npos) continue;
      rest.resize(row->size());
      rest[column].text = text.substr(end + 1);
      text.erase(end);
    }
    if (!rest.empty()) row = std::prev(grid.rows.insert(std::next(row), std::move(rest)));
  }
}

}  // namespace basiscope
