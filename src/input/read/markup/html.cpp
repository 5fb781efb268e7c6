#include "read/markup/html.hpp"

#include <utility>

#include "read/header.hpp"
#include "read/limits.hpp"
#include "read/markup/aligned.hpp"
#include "read/markup/cell_style.hpp"
#include "read/markup/html_reader.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// Appends text as a browser shows it, with white space folded. A no-break space becomes a space that is not
/// folded, since SAP pads with it.
void append_shown(std::string& shown, std::string_view text) {
  constexpr std::string_view padding = "\xC2\xA0";
  while (!text.empty()) {
    const bool pads = text.starts_with(padding);
    if (!pads && !is_blank(text.front())) {
      shown += text.front();
    } else if (pads || (!shown.empty() && shown.back() != ' ')) {
      shown += ' ';
    }
    text.remove_prefix(pads ? padding.size() : 1);
  }
}

class HtmlRows final : public RowSource, private MarkupHandler {
 public:
  explicit HtmlRows(Stream utf8) : html_(std::move(utf8), *this) {}
  double progress() const override { return html_.progress(); }

 private:
  /// What the text at hand is. Symbols are ordinary characters in SAP's own fonts.
  enum class Ink { visible, symbol, title, data_island };

  bool advance() override {
    if (html_.advance()) return true;
    if (in_table_)
      throw Failure(
          {.cause = say("the page ends in the middle of its table"), .remedy = say("Export it again.")});
    end_row();
    return false;
  }

  void start(std::string_view name, const Attributes& attributes) override {
    if (ink_ == Ink::title) ink_ = Ink::visible;
    if (name == "td" || name == "th") {
      end_cell();
      in_cell_ = true;
      const std::string_view span = attributes["colspan"];
      span_ = static_cast<std::size_t>(std::clamp<std::int64_t>(
          span.empty() ? 1 : read_integer(trim(span), DecimalMark::point).value_or(1), 1,
          limits::most_columns));
      stored_number_ = attributes["num"];
    } else if (name == "table") {
      end_row();
      in_table_ = true;
    } else if (name == "tr" || (!in_cell_ && name == "br")) {
      end_row();
    } else if (name == "br") {
      text_ += '\n';
    } else if (name == "nobr") {
      move_to_list_column(attributes["id"]);
    } else if (name == "font") {
      const std::string face = lower(attributes["face"]);
      ink_ = face == "sapdings" || face == "sapicons" ? Ink::symbol : Ink::visible;
    } else if (name == "title" || name == "xml") {
      ink_ = name == "title" ? Ink::title : Ink::data_island;
    }
  }

  void end(std::string_view name) override {
    if (name == "td" || name == "th") {
      end_cell();
    } else if (name == "table") {
      end_row();
      in_table_ = false;
    } else if (name == "tr" || (!in_cell_ && (name == "p" || name == "div" || name == "h1"))) {
      end_row();
    } else if (name == "font" || name == "title" || name == "xml") {
      ink_ = Ink::visible;
    }
  }

  void text(std::string_view piece) override {
    if (ink_ == Ink::visible) append_shown(text_, piece);
    if (ink_ == Ink::symbol && next_column_ == 0 && trim(text_).empty() && !trim(piece).empty())
      row_.opens_with_symbol = true;
    limits::check_cell(text_, rows_ + 1);
  }

  /// SAP numbers each piece of a list as "l", four digits of line and three of column.
  void move_to_list_column(std::string_view id) {
    constexpr std::size_t column_digits = 3;
    if (id.size() < 8 || !id.starts_with('l') || !all_digits(id.substr(1)) || next_column_ > 0) return;
    const auto column =
        static_cast<std::size_t>(*read_integer(id.substr(id.size() - column_digits), DecimalMark::point));
    std::size_t position = 0;
    for (std::string_view rest = text_; !rest.empty();)
      position += display_width(take_character(rest).value_or(replacement_character));
    text_.append(column - std::min(column, position), ' ');
  }

  void end_cell() {
    if (in_cell_ || (!text_.empty() && !trim(text_).empty())) {
      row_.cells.reserve(std::min<std::size_t>(last_width_, 64));
      // Excel's attribute x:num holds the exact value of a number, but the serial number of a date.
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
    const std::size_t width = row_.cells.size();
    emit(std::exchange(row_, {}));
    last_width_ = width > 0 ? width : last_width_;
    next_column_ = 0;
  }

  GridRow row_;
  std::int64_t rows_ = 0;
  std::size_t next_column_ = 0;
  std::size_t last_width_ = 0;
  std::size_t span_ = 1;
  std::string text_;
  std::string stored_number_;
  bool in_table_ = false;
  bool in_cell_ = false;
  Ink ink_ = Ink::visible;
  /// It comes last, since it calls the handler as soon as it is made.
  HtmlReader html_;
};

}  // namespace

bool is_html(std::string_view head) {
  return contains(head, "<html") || contains(head, "<table") || contains(head, "<!doctype html");
}

std::unique_ptr<TableReader> open_html(TextFile text, Phrase format, const ReadOptions& options) {
  text.encoding->declare(declared_code_page(peek(text.bytes, block_size), "charset"));
  const Heading heading{.format = format, .encoding = text.encoding, .sap_list = true};
  std::unique_ptr<RowSource> rows = std::make_unique<HtmlRows>(in_utf8(std::move(text)));

  // In a hierarchical list a whole line is one cell.
  const std::vector<OwnedRow> head = rows->look_ahead(header_search_rows);
  if (std::all_of(head.begin(), head.end(), [](const OwnedRow& row) { return filled_width(row) == 1; })) {
    rows = cut_aligned_lines(std::move(rows), options);
  }
  return open_grid(std::move(rows), heading, options);
}

}  // namespace basiscope
