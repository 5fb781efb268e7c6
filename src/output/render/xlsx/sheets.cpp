#include "render/xlsx/sheets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "render/plot.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// Hidden cells keep clear of the columns that any table on the same sheet shows.
std::size_t column_of(std::size_t index, std::size_t shown) {
  constexpr std::size_t first_hidden = 24;
  return index < shown ? index : std::max(first_hidden, shown) + index - shown;
}

std::string with_addresses(std::string_view formula, CellAt first, std::size_t shown) {
  std::string text;
  for (const std::string_view piece : split(formula, '{')) {
    const std::size_t end = piece.find('}');
    if (end != std::string_view::npos)
      text += CellAt{first.sheet, first.row, column_of(std::stoul(std::string(piece.substr(0, end))), shown)}
                  .address();
    text += piece.substr(end + 1);
  }
  return text;
}

/// Where a column has several units, each cell shows its own. An input shows all that was typed.
std::string mixed_format(const Value& value, bool is_input) {
  const double number = value.number().value_or(0);
  if (value.unit == Unit::share) return is_input ? "0.0###%" : "0.0#%";
  std::string digits = is_input ? "General" : "#,##0.00#";
  if (value.unit == Unit::count &&
      (is_input ? number >= 1000 : std::abs(number) >= 100 || number == std::floor(number)))
    digits = "#,##0";
  const std::string_view symbol = symbol_of(value.unit);
  return symbol.empty() ? digits : fmt::format("{}\" {}\"", digits, symbol);
}

void restrict_entry(CellAt at, const LiveCell::Entry& entry, Unit unit) {
  std::vector<std::string> words = entry.words;
  std::vector<char*> list(words.size() + 1);
  std::transform(words.begin(), words.end(), list.begin(), [](std::string& word) { return word.data(); });
  const Value least = Value::of(entry.least, unit);
  const Value most = Value::of(entry.most, unit);
  std::string message = (!words.empty() ? say("Choose from {words}.", listed(words))
                         : entry.whole  ? say("Choose a whole number from {least} to {most}.", least, most)
                                        : say("Choose from {least} to {most}.", least, most))
                            .text();
  lxw_data_validation rule{};
  rule.validate = entry.whole ? LXW_VALIDATION_TYPE_INTEGER : LXW_VALIDATION_TYPE_DECIMAL;
  if (!words.empty()) rule.validate = LXW_VALIDATION_TYPE_LIST;
  rule.criteria = LXW_VALIDATION_CRITERIA_BETWEEN;
  rule.minimum_number = entry.least;
  rule.maximum_number = entry.most;
  rule.value_list = list.data();
  rule.error_message = message.data();
  require(worksheet_data_validation_cell(at.sheet, at.y(), at.x(), &rule));
}

void hide_column(CellAt at) {
  lxw_row_col_options hidden{.hidden = 1};
  require(worksheet_set_column_opt(at.sheet, at.x(), at.x(), LXW_DEF_COL_WIDTH, nullptr, &hidden));
}

/// One sheet of a table.
class TableSheet {
 public:
  TableSheet(Book& book, std::string_view name, const std::vector<TableColumn>& columns)
      : book_(book), columns_(columns), sheet_(book.add_sheet(name)) {
    write_header(book, {sheet_, 0, 0}, columns);
    worksheet_freeze_panes(sheet_, 1, 1);
    worksheet_repeat_rows(sheet_, 0, 0);
    for (const TableColumn& column : columns)
      widths_.push_back(std::min<std::size_t>(with_unit(column.label, column.unit).size() + 2,
                                              static_cast<std::size_t>(widest_header)));
  }

  lxw_worksheet* sheet() const { return sheet_; }
  bool is_full() const { return rows_ + 1 == LXW_ROW_MAX; }

  void add(const Row& row, const std::vector<LiveCell>& live) {
    constexpr std::size_t measured_rows = 2000;
    write_row(book_, {sheet_, ++rows_, 0}, columns_, row, live);
    for (std::size_t i = 0; i < row.size() && rows_ < measured_rows; ++i) {
      const std::optional<double> number = row[i].number();
      widths_[i] =
          std::max(widths_[i], number ? format_number(*number, 0).size() +
                                            (columns_[i].unit == Unit::mixed || row[i].is_bound ? 10 : 4)
                                      : display_width(row[i].exact(Audience::document)) * 6 / 5);
    }
    sortable_ = sortable_ &&
                std::all_of(live.begin(), live.end(), [](const LiveCell& cell) { return cell.name.empty(); });
  }

  void finish() const {
    std::size_t shown = 0;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i].for_programs) continue;
      for (; shown < i; ++shown) hide_column({sheet_, 0, shown});
      book_.set_width(sheet_, shown++, std::min(static_cast<double>(widths_[i]) + 2, widest_column));
    }
    // Sorting would move values away from the names that other formulas use.
    if (sortable_)
      require(worksheet_autofilter(sheet_, 0, 0, static_cast<lxw_row_t>(rows_),
                                   static_cast<lxw_col_t>(shown - 1)));
  }

 private:
  Book& book_;
  const std::vector<TableColumn>& columns_;
  lxw_worksheet* sheet_;
  std::vector<std::size_t> widths_;
  std::size_t rows_ = 0;
  bool sortable_ = true;
};

}  // namespace

void write_header(Book& book, CellAt first, const std::vector<TableColumn>& columns) {
  for (const TableColumn& column : columns) {
    if (!column.for_programs)
      book.write_text(first, with_unit(column.label, column.unit),
                      is_numeric(column.unit) ? Look::Kind::number_header : Look::Kind::header);
    ++first.column;
  }
}

void write_row(Book& book, CellAt first, const std::vector<TableColumn>& columns, const Row& row,
               const std::vector<LiveCell>& live) {
  static const LiveCell fixed;
  for (std::size_t i = 0; i < std::max(row.size(), live.size()); ++i) {
    const CellAt at{first.sheet, first.row, column_of(i, row.size())};
    const LiveCell& cell = i < live.size() ? live[i] : fixed;
    const std::string formula = with_addresses(cell.formula, first, row.size());
    if (i >= row.size()) {
      hide_column(at);
      book.write(at, cell.hidden_value, Unit::number, {}, formula);
      continue;
    }
    if (columns[i].for_programs) continue;
    const bool mixed = columns[i].unit == Unit::mixed;

    Look look{.number_format = mixed ? mixed_format(row[i], cell.entry.has_value()) : ""};
    if (row[i].unit == Unit::text &&
        static_cast<double>(row[i].exact(Audience::document).size()) > widest_column * 0.8)
      look.kind = Look::Kind::wrapped;
    if (!live.empty() && columns[i].unit == Unit::number) look.number_format = "#,##0.00#";
    if (cell.entry) look.kind = Look::Kind::entry;
    book.write(at, row[i], mixed ? row[i].unit : columns[i].unit, look, formula);
    if (cell.entry) restrict_entry(at, *cell.entry, row[i].unit);
    if (!cell.name.empty()) book.name_cell(at, cell.name);
  }
}

lxw_worksheet* add_table_sheets(Book& book, std::string_view name, const Listing& table,
                                const std::vector<std::vector<LiveCell>>& live) {
  std::optional<TableSheet> sheet(std::in_place, book, name, table.columns);
  lxw_worksheet* const first = sheet->sheet();
  std::size_t index = 0;
  table.for_each_row([&](const Row& row) {
    if (sheet->is_full()) {
      sheet->finish();
      sheet.emplace(book, name, table.columns);
    }
    sheet->add(row, live.empty() ? std::vector<LiveCell>() : live[index++]);
  });
  sheet->finish();
  return first;
}

}  // namespace basiscope
