#include "read/markup/xlsx.hpp"

#include <charconv>
#include <utility>

#include "read/limits.hpp"
#include "read/markup/workbook.hpp"
#include "read/markup/xml_pieces.hpp"

namespace basiscope {
namespace {

/// The column of "AB12", counted from 0.
std::size_t column_of(std::string_view reference, std::size_t fallback) {
  std::size_t number = 0;
  for (const char c : reference.substr(0, 4)) {
    if (is_letter(c)) number = number * 26 + static_cast<std::size_t>(to_upper(c) - 'A') + 1;
  }
  return number == 0 ? fallback : number - 1;
}

/// `otherwise` unless it is a number from 0 up.
std::size_t index_in(std::string_view text, std::size_t otherwise = 0) {
  std::from_chars(text.data(), text.data() + text.size(), otherwise);
  return otherwise;
}

/// What the cells of all sheets refer to.
struct CellSources {
  SharedStrings strings;
  std::vector<CellStyle> styles;
  bool from_1904;
};

class SheetRows final : public PiecedRows {
 public:
  SheetRows(std::shared_ptr<const CellSources> book, const Source& sheet)
      : book_(std::move(book)), xml_(open_text(sheet.open), {"worksheet", "sheetData", "row"}) {}

  double progress() const override { return xml_.progress(); }
  bool cut(std::string& piece, std::size_t size) override { return xml_.cut(piece, size); }

  std::vector<GridRow> parse(std::string& piece) const override {
    constexpr std::size_t usual_width = 64;
    std::vector<GridRow> rows;
    std::string value;
    std::size_t width = 0;
    std::size_t size = 0;
    xml_.for_each_item(piece, [&](pugi::xml_node element) {
      GridRow& row = rows.emplace_back();
      row.line = static_cast<std::int64_t>(index_in(element.attribute("r").value()) % (1U << 31U));
      row.outline_level = static_cast<int>(index_in(element.attribute("outlineLevel").value()));
      row.shade = GridRow::Shade::sap_total;
      row.cells.reserve(width);
      for (pugi::xml_node cell = element.first_child(); !cell.empty(); cell = cell.next_sibling()) {
        if (local_name_of(cell) != "c") continue;
        const std::size_t before = row.cells.size();
        size += read_cell(cell, row, value);
        size += (row.cells.size() - before) * sizeof(std::string);
        // A few bytes can stand for a long shared text, or for thousands of empty cells.
        limits::check_expansion(std::ssize(piece), static_cast<std::int64_t>(size));
      }
      width = std::min(row.cells.size(), usual_width);
    });
    return rows;
  }

 private:
  /// Returns the size of its text. `value` is for any use.
  std::size_t read_cell(pugi::xml_node cell, GridRow& row, std::string& value) const {
    std::size_t column = row.cells.size();
    std::size_t style_index = 0;
    std::string_view type;
    for (pugi::xml_attribute each = cell.first_attribute(); !each.empty(); each = each.next_attribute()) {
      const char* const name = each.name();
      if (name[1] != '\0') continue;
      if (name[0] == 'r') column = column_of(each.value(), column);
      if (name[0] == 's') style_index = index_in(each.value());
      if (name[0] == 't') type = each.value();
    }
    const CellStyle style = style_index < book_->styles.size() ? book_->styles[style_index] : CellStyle();
    row.shade = std::min(row.shade, style.shade);

    const pugi::xml_node first = cell.first_child();
    if (type == "s" && local_name_of(first) == "v" && first.first_child().empty() && *first.value() != '\0') {
      const std::string_view text = shared_string(first.value(), row.line);
      set_text(row, column, text);
      return text.size();
    }
    value.clear();
    bool awaits_result = false;
    bool is_inline = false;
    for (pugi::xml_node part = first; !part.empty(); part = part.next_sibling()) {
      const std::string_view name = local_name_of(part);
      if (name == "v") append_text_of(part, value);
      if (name == "f") awaits_result = type != "str";
      if (name != "is") continue;
      read_rich_text(part, value);
      is_inline = true;
    }
    if (value.empty()) {
      set_text(row, column, awaits_result ? "#FORMULA WITHOUT RESULT" : "");
    } else if (type == "s") {
      set_text(row, column, shared_string(value, row.line));
    } else if (type.empty() || type == "n") {
      set_number(row, column, value, style, book_->from_1904);
    } else if (type == "b") {
      set_text(row, column, value == "0" ? "FALSE" : "TRUE");
    } else {
      set_text(row, column, is_inline ? value : unescape_xlsx(value));
    }
    return column < row.cells.size() ? row.cells[column].size() : 0;
  }

  std::string_view shared_string(std::string_view value, std::int64_t line) const {
    const SharedStrings& strings = book_->strings;
    std::size_t index = 0;
    if (const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), index);
        error != std::errc() || end != value.data() + value.size())
      index = static_cast<std::size_t>(read_integer(trim(value), DecimalMark::point).value_or(-1));
    if (index >= strings.begins.size() - 1) {
      throw Failure({.line = line,
                     .cause = say("a cell refers to a text that the workbook lacks"),
                     .remedy = say("Export it again.")});
    }
    const std::size_t begin = strings.begins[index];
    return std::string_view(strings.texts).substr(begin, strings.begins[index + 1] - begin);
  }

  std::shared_ptr<const CellSources> book_;
  XmlPieces xml_;
};

}  // namespace

bool is_xlsx(const std::vector<Source>& parts) {
  return find_part(parts, "xl/workbook.xml") != nullptr;
}

std::vector<TableSource> xlsx_sheets(const Source& file, const std::vector<Source>& parts) {
  const Workbook workbook = read_workbook(parts);
  const bool alone = workbook.sheets.size() == 1;
  // A sheet that is opened while another is open shares them.
  const auto last = std::make_shared<std::weak_ptr<const CellSources>>();
  const auto sources = [parts, last, from_1904 = workbook.from_1904] {
    std::shared_ptr<const CellSources> book = last->lock();
    if (!book)
      *last = book = std::make_shared<const CellSources>(
          CellSources{read_shared_strings(parts), read_cell_styles(parts), from_1904});
    return book;
  };
  std::vector<TableSource> tables;
  for (const Workbook::Sheet& sheet : workbook.sheets) {
    tables.push_back(
        {alone ? file.name : file.name + " [" + sheet.name + ']', file.size / std::ssize(workbook.sheets),
         alone && file.named_directly, [sources, part = sheet.part](const ReadOptions& options) {
           return open_grid(
               std::make_unique<SheetRows>(sources(), part),
               {.format = say("XLSX"), .encoding = std::make_shared<Encoding>("UTF-8"), .typed_cells = true},
               options);
         }});
  }
  return tables;
}

}  // namespace basiscope
