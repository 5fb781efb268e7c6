#include "read/markup/html.hpp"

#include <utility>

#include "read/bytes/encoding.hpp"
#include "read/header.hpp"
#include "read/limits.hpp"
#include "read/markup/aligned.hpp"
#include "read/markup/cell_style.hpp"
#include "read/markup/html_tokens.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

class HtmlRows final : public RowSource {
 public:
  HtmlRows(Stream stream, const std::string& code_page)
      : tokens_(std::move(stream)), decoder_({}, code_page) {}
  double progress() const override { return tokens_.progress(); }

 private:
  bool advance() override {
    std::optional<HtmlToken> token = tokens_.next();
    if (!token) {
      if (in_table_)
        throw Failure({.cause = "the page ends in the middle of its table", .remedy = "Export it again."});
      end_row();
      return false;
    }
    if (!token->tag.empty()) {
      take_tag(token->tag, token->content);
    } else if (!hidden_) {
      decoder_.to_utf8(token->content);
      append_html_text(text_, token->content);
    }
    limits::check_cell(text_, rows_ + 1);
    return true;
  }

  void take_tag(const std::string& tag, std::string_view attributes) {
    if (tag == "td" || tag == "th") {
      end_cell();
      in_cell_ = true;
      span_ = static_cast<std::size_t>(std::clamp<std::int64_t>(
          read_integer(parameter(attributes, "colspan"), DecimalMark::point).value_or(1), 1,
          limits::most_columns));
      stored_number_ = parameter(attributes, "x:num");
    } else if (tag == "/td" || tag == "/th") {
      end_cell();
    } else if (tag == "table" || tag == "/table" || tag == "/body" || tag == "/html") {
      end_row();
      in_table_ = tag == "table";
    } else if (tag == "tr" || tag == "/tr" ||
               (!in_cell_ && (tag == "br" || tag == "/p" || tag == "/div" || tag == "/h1"))) {
      end_row();
    } else if (tag == "br") {
      text_ += '\n';
    } else if (tag == "nobr") {
      move_to_list_column(parameter(attributes, "id"));
    } else if (tag == "font" || tag == "/font" || tag == "xml" || tag == "/xml") {
      // Symbols are ordinary characters in SAP's own fonts.
      const std::string face = lower(parameter(attributes, "face"));
      hidden_ = tag == "xml" || face == "sapdings" || face == "sapicons";
    }
  }

  /// SAP numbers each piece of a list as "l", four digits of line and three of column.
  void move_to_list_column(std::string_view id) {
    constexpr std::size_t column_digits = 3;
    if (id.size() < 8 || !id.starts_with('l') || !all_digits(id.substr(1)) || next_column_ > 0) return;
    const auto column =
        static_cast<std::size_t>(*read_integer(id.substr(id.size() - column_digits), DecimalMark::point));
    text_.append(column - std::min(column, display_width(text_)), ' ');
  }

  void end_cell() {
    if (in_cell_ || !trim(text_).empty()) {
      // Excel's attribute holds the exact value of a number, but the serial number of a date.
      const std::string_view shown = trim(text_);
      if (!stored_number_.empty() &&
          (read_number(shown, DecimalMark::point) || read_number(shown, DecimalMark::comma))) {
        set_number(row_, next_column_, stored_number_, {}, false);
      } else {
        set_text(row_, next_column_, text_);
      }
      next_column_ += in_cell_ ? span_ : 1;
    }
    text_.clear();
    stored_number_.clear();
    in_cell_ = false;
  }

  void end_row() {
    end_cell();
    if (!row_.cells.empty()) row_.line = ++rows_;
    emit(std::exchange(row_, {}));
    next_column_ = 0;
  }

  HtmlTokens tokens_;
  LineDecoder decoder_;
  GridRow row_;
  std::int64_t rows_ = 0;
  std::size_t next_column_ = 0;
  std::size_t span_ = 1;
  std::string text_;
  std::string stored_number_;
  bool in_table_ = false;
  bool in_cell_ = false;
  bool hidden_ = false;
};

}  // namespace

bool is_html(std::string_view head) {
  return contains(head, "<html") || contains(head, "<table") || contains(head, "<!doctype html");
}

std::unique_ptr<TableReader> open_html(Stream stream, const std::string& format, const std::string& encoding,
                                       const ReadOptions& options) {
  const std::string declared =
      encoding.empty() ? declared_code_page(peek(stream, block_size), "charset") : "";
  if (!declared.empty()) stream = decode_stream(std::move(stream), declared);
  std::unique_ptr<RowSource> rows = std::make_unique<HtmlRows>(std::move(stream), options.encoding);

  // In a hierarchical list a whole line is one cell.
  const std::vector<OwnedRow> head = rows->look_ahead(header_search_rows);
  if (std::all_of(head.begin(), head.end(), [](const OwnedRow& row) { return filled_width(row) == 1; })) {
    rows = cut_aligned_lines(std::move(rows), options);
  }
  return open_grid(std::move(rows),
                   {.format = format, .encoding = declared.empty() ? encoding : declared, .sap_list = true},
                   options);
}

}  // namespace basiscope
