#include "read/markup/xlsx.hpp"

#include <utility>

#include "read/limits.hpp"
#include "read/markup/workbook.hpp"
#include "read/markup/xml.hpp"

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

class SheetRows final : public RowSource, private XmlHandler {
 public:
  SheetRows(const std::vector<Source>& parts, const Source& sheet, bool from_1904)
      : strings_(read_shared_strings(parts)),
        styles_(read_cell_styles(parts)),
        from_1904_(from_1904),
        xml_(sheet.open(), *this) {}

  double progress() const override { return xml_.progress(); }

 private:
  bool advance() override { return xml_.advance(); }

  void start(std::string_view name, const XmlAttributes& attributes) override {
    if (name == "c") {
      column_ = column_of(attributes["r"], row_.cells.size());
      const std::size_t style = attributes.number("s");
      style_ = style < styles_.size() ? styles_[style] : CellStyle();
      type_ = attributes["t"];
      value_.clear();
      awaits_result_ = false;
    } else if (name == "v" || name == "t") {
      in_value_ = !in_phonetics_;
    } else if (name == "f") {
      awaits_result_ = type_ != "str";
    } else if (name == "rPh") {
      in_phonetics_ = true;
    } else if (name == "row") {
      row_ = {};
      row_.line = line_ = static_cast<std::int64_t>(
          attributes.number("r", static_cast<std::size_t>(line_) + 1) % (1U << 31U));
      row_.outline_level = static_cast<int>(attributes.number("outlineLevel"));
      row_.shade = GridRow::Shade::sap_total;
    }
  }

  void text(std::string_view piece) override {
    if (in_value_) limits::check_cell(value_ += piece, line_);
  }

  void end(std::string_view name) override {
    in_value_ = false;
    if (name == "c") {
      store_cell();
      row_.shade = std::min(row_.shade, style_.shade);
    } else if (name == "rPh") {
      in_phonetics_ = false;
    } else if (name == "row") {
      emit(std::exchange(row_, {}));
    }
  }

  void store_cell() {
    if (value_.empty()) {
      set_text(row_, column_, awaits_result_ ? "#FORMULA WITHOUT RESULT" : "");
    } else if (type_ == "s") {
      set_text(row_, column_, shared_string());
    } else if (type_.empty() || type_ == "n") {
      set_number(row_, column_, value_, style_, from_1904_);
    } else if (type_ == "b") {
      set_text(row_, column_, value_ == "0" ? "FALSE" : "TRUE");
    } else {
      set_text(row_, column_, unescape_xlsx(value_));
    }
  }

  std::string_view shared_string() const {
    const auto index = static_cast<std::size_t>(read_integer(trim(value_), DecimalMark::point).value_or(-1));
    if (index >= strings_.begins.size() - 1) {
      throw Failure({.line = line_,
                     .cause = "a cell refers to a text that the workbook lacks",
                     .remedy = "Export it again."});
    }
    const std::size_t begin = strings_.begins[index];
    return std::string_view(strings_.texts).substr(begin, strings_.begins[index + 1] - begin);
  }

  SharedStrings strings_;
  std::vector<CellStyle> styles_;
  bool from_1904_;
  XmlReader xml_;

  GridRow row_;
  std::int64_t line_ = 0;
  std::size_t column_ = 0;
  CellStyle style_;
  std::string type_;
  std::string value_;
  bool in_value_ = false;
  bool in_phonetics_ = false;
  bool awaits_result_ = false;
};

}  // namespace

bool is_xlsx(const std::vector<Source>& parts) {
  return find_part(parts, "xl/workbook.xml") != nullptr;
}

std::vector<TableSource> xlsx_sheets(const Source& file, const std::vector<Source>& parts) {
  const Workbook workbook = read_workbook(parts);
  const bool alone = workbook.sheets.size() == 1;
  std::vector<TableSource> tables;
  for (const Workbook::Sheet& sheet : workbook.sheets) {
    tables.push_back({alone ? file.name : file.name + " [" + sheet.name + ']',
                      file.size / std::ssize(workbook.sheets), alone && file.named_directly,
                      [parts, part = sheet.part, from_1904 = workbook.from_1904](const ReadOptions& options) {
                        return open_grid(std::make_unique<SheetRows>(parts, part, from_1904),
                                         {.format = "XLSX", .encoding = "UTF-8", .typed_cells = true},
                                         options);
                      }});
  }
  return tables;
}

}  // namespace basiscope
