#include "read/markup/spreadsheetml.hpp"

#include <map>
#include <utility>

#include "read/markup/cell_style.hpp"
#include "read/markup/xml.hpp"

namespace basiscope {
namespace {

/// A time without a date is stored on the last day of 1899.
std::string date_time_text(std::string_view stored) {
  const DateValue date = read_date(stored, DateOrder::unknown);
  if (date.reading != Reading::valid) return std::string(stored);
  const std::int32_t time = date.time.value_or(0);
  if (calendar_date(date.day).year < 1900) return format_clock(time);
  return format_day(date.day) + (time > 0 ? ' ' + format_clock(time) : "");
}

class SpreadsheetMlRows final : public RowSource, private MarkupHandler {
 public:
  explicit SpreadsheetMlRows(TextFile file) : xml_(std::move(file), *this) {}
  double progress() const override { return xml_.progress(); }

 private:
  bool advance() override { return xml_.advance(); }

  void start(std::string_view name, const Attributes& attributes) override {
    if (name == "Style") {
      style_id_ = attributes["ID"];
    } else if (name == "Interior" && attributes["Pattern"] == "Solid") {
      styles_[style_id_].shade = GridRow::Shade::other;
    } else if (name == "Row") {
      row_ = {};
      row_.line = line_ =
          std::max(line_ + 1, static_cast<std::int64_t>(attributes.number("Index") % (1U << 31U)));
      row_.shade = GridRow::Shade::other;
      next_column_ = 0;
    } else if (name == "Cell") {
      column_ = attributes.number("Index", next_column_ + 1) - 1;
      next_column_ = column_ + 1 + attributes.number("MergeAcross");
      row_.shade = std::min(row_.shade, styles_[std::string(attributes["StyleID"])].shade);
    } else if (name == "Comment") {
      in_comment_ = true;
    } else if (name == "Data" && !in_comment_) {
      type_ = attributes["Type"];
      value_.emplace();
    }
  }

  void text(std::string_view piece) override {
    if (value_) *value_ += piece;
  }

  void end(std::string_view name) override {
    if (name == "Row") emit(std::exchange(row_, {}));
    if (name == "Comment") in_comment_ = false;
    if (name != "Data" || !value_) return;
    if (type_ == "Number") {
      set_number(row_, column_, *value_, {}, false);
    } else {
      set_text(row_, column_, type_ == "DateTime" ? date_time_text(trim(*value_)) : *value_);
    }
    value_.reset();
  }

  XmlReader xml_;
  std::map<std::string, CellStyle> styles_;
  std::string style_id_;
  GridRow row_;
  std::int64_t line_ = 0;
  std::size_t column_ = 0;
  std::size_t next_column_ = 0;
  std::string type_;
  std::optional<std::string> value_;
  bool in_comment_ = false;
};

}  // namespace

bool is_spreadsheetml(std::string_view head) {
  return !contains(head, "<html") && (contains(head, "<workbook") || contains(head, "<ss:workbook"));
}

std::unique_ptr<TableReader> open_spreadsheetml(TextFile text, const ReadOptions& options) {
  const Heading heading{.format = say("SpreadsheetML"), .encoding = text.encoding, .typed_cells = true};
  return open_grid(std::make_unique<SpreadsheetMlRows>(std::move(text)), heading, options);
}

}  // namespace basiscope
