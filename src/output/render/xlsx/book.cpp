#include "render/xlsx/book.hpp"

#include <fmt/core.h>

#include <cmath>
#include <ctime>

#include "render/plot.hpp"
#include "render/xlsx/cell_text.hpp"
#include "render/xlsx/whole_parts.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

constexpr const char* book_file = "/book.xlsx";

std::string usual_format(Unit unit, const Value& value) {
  const bool whole = std::holds_alternative<std::int64_t>(value.data) ||
                     ((unit == Unit::days || unit == Unit::years) &&
                      value.number() == std::floor(value.number().value_or(0)));
  switch (unit) {
    case Unit::time: return date_format(true) + " hh:mm:ss";
    case Unit::date: return date_format(true);
    case Unit::clock: return "hh:mm:ss";
    case Unit::share: return "0.0#%";
    case Unit::id: return "0";
    case Unit::count: return "#,##0";
    case Unit::number: return whole ? "0" : "General";
    default: return whole ? "#,##0" : "#,##0.00";
  }
}

void style(lxw_format* format, Look::Kind kind) {
  using enum Look::Kind;
  const bool is_header = kind == header || kind == number_header;
  format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
  if (kind == title || kind == heading || is_header) format_set_bold(format);
  if (kind == wrapped || is_header) format_set_text_wrap(format);
  if (kind == left || kind == text || kind == wrapped || kind == header) {
    format_set_align(format, LXW_ALIGN_LEFT);
    format_set_indent(format, 1);
  }
  if (kind == number_header || kind == entry) format_set_align(format, LXW_ALIGN_RIGHT);
  if (kind == title) format_set_font_size(format, 16);
  if (kind == note) format_set_font_color(format, colours::muted);
  if (is_header) {
    format_set_font_color(format, colours::white);
    format_set_bg_color(format, colours::navy);
  }
  if (kind == entry) {
    format_set_bg_color(format, colours::of(Rating::yellow).paper);
    format_set_border(format, LXW_BORDER_THIN);
    format_set_border_color(format, colours::line);
  }
}

/// libxlsxwriter takes text within <r> as markup, unless it comes in pieces.
lxw_error write_plain_text(CellAt at, std::string& text, lxw_format* format) {
  if (!text.starts_with("<r>")) return worksheet_write_string(at.sheet, at.y(), at.x(), text.c_str(), format);
  std::string bracket = "<";
  lxw_rich_string_tuple first{nullptr, bracket.data()};
  lxw_rich_string_tuple rest{nullptr, &text[1]};
  std::array<lxw_rich_string_tuple*, 3> pieces{&first, &rest, nullptr};
  return worksheet_write_rich_string(at.sheet, at.y(), at.x(), pieces.data(), format);
}

}  // namespace

std::string sheet_name(std::string_view title, std::string_view ending) {
  constexpr std::size_t longest = 31;
  constexpr std::u32string_view forbidden = U"[]*?\\!";
  constexpr char32_t last_of_one_unit = 0xFFFD;
  std::u32string name;
  while (!title.empty()) {
    char32_t each = take_character(title).value_or(U' ');
    if (each == U'/') each = U'-';
    if (each == U':') each = U',';
    if (each == U'\'') each = U'’';
    if (each < U' ' || each > last_of_one_unit || forbidden.find(each) != std::u32string_view::npos)
      each = U' ';
    if (each != U' ' || !(name.empty() || name.back() == U' ')) name += each;
  }
  if (name.ends_with(U' ')) name.pop_back();
  if (const std::size_t room = longest - ending.size(); name.size() > room) {
    // What follows a comma, as in "Runs, latest first", is the least needed.
    if (const std::size_t comma = name.rfind(U", ", room); comma >= room / 3 && comma <= room) {
      name.resize(comma);
    } else {
      // The last words, as in "by status", tell a table from its neighbours.
      const std::u32string tail = name.substr(std::min(name.find(U' ', name.size() - room / 2), name.size()));
      const std::size_t head = room - 1 - tail.size();
      name = name.substr(0, std::min(name.rfind(U' ', head), head)) + U'…' + tail;
    }
  }
  std::string text;
  for (const char32_t each : name) append_character(text, each);
  return std::string(trim(text).empty() ? "_" : trim(text)).append(ending);
}

void require(lxw_error error) {
  if (error == LXW_NO_ERROR) return;
  throw Failure({.cause = say("a workbook cannot be made ({reason})", lxw_strerror(error)),
                 .remedy = say("Check the free space in the folder for temporary files.")});
}

std::string CellAt::address() const {
  std::array<char, LXW_MAX_CELL_NAME_LENGTH> name{};
  lxw_rowcol_to_cell(name.data(), y(), x());
  return name.data();
}

Book::Book(bool streamed) {
  std::string folder = folder_.path();
  lxw_workbook_options options{.constant_memory = static_cast<std::uint8_t>(streamed),
                               .tmpdir = folder.data()};
  workbook_.reset(workbook_new_opt((folder + book_file).c_str(), &options));
  if (!workbook_) throw std::bad_alloc();
  constexpr std::time_t start_of_1980 = 315'532'800;
  lxw_doc_properties properties{.created = start_of_1980};
  require(workbook_set_properties(workbook(), &properties));
}

void Book::mark_as_report(const std::string& title) {
  std::string name = printable(title);
  std::string author = "basiscope";
  // The reader tells a report from an export by this.
  std::string keywords = "basiscope-report";
  lxw_doc_properties properties{.title = name.data(), .author = author.data(), .keywords = keywords.data()};
  require(workbook_set_properties(workbook(), &properties));
}

lxw_worksheet* Book::add_sheet(std::string_view wanted) {
  std::string name = sheet_name(wanted);
  // Excel keeps the name History for itself.
  for (int nth = 2; folded(name) == folded("History") || !sheet_names_.insert(folded(name)).second; ++nth)
    name = sheet_name(wanted, fmt::format(" {}", nth));
  lxw_worksheet* const sheet = workbook_add_worksheet(workbook(), name.c_str());
  if (sheet == nullptr) require(LXW_ERROR_CREATING_TMPFILE);
  worksheet_set_paper(sheet, 9);
  worksheet_set_landscape(sheet);
  worksheet_fit_to_pages(sheet, 1, 0);
  worksheet_set_footer(sheet, ("&L&A&R" + say("Page {page} of {pages}", "&P", "&N").text()).c_str());
  return sheet;
}

lxw_format* Book::format(const Look& look) {
  lxw_format*& format = formats_[look];
  if (format != nullptr) return format;
  format = workbook_add_format(workbook());
  if (format == nullptr) throw std::bad_alloc();
  style(format, look.kind);
  if (!look.number_format.empty()) format_set_num_format(format, look.number_format.c_str());
  if (look.paper != colours::white) format_set_bg_color(format, look.paper);
  return format;
}

void Book::write(CellAt at, const Value& value, Unit unit, Look look, const std::string& formula) {
  const std::optional<double> number = cell_number(value, unit);
  if (look.number_format.empty() && (number || !formula.empty()))
    look.number_format = usual_format(unit, value);
  if (value.is_bound)
    look.number_format = '"' + say("at most {figure}", '"' + look.number_format + '"').text() + '"';
  if (look.number_format.ends_with("\"\"")) look.number_format.resize(look.number_format.size() - 2);

  if (!formula.empty()) {
    if (!number && look.kind == Look::Kind::plain) look.kind = Look::Kind::text;
    require(
        number ? worksheet_write_formula_num(at.sheet, at.y(), at.x(), formula.c_str(), format(look), *number)
               : worksheet_write_formula_str(at.sheet, at.y(), at.x(), formula.c_str(), format(look),
                                             value.exact(Audience::document).c_str()));
  } else if (number) {
    require(worksheet_write_number(at.sheet, at.y(), at.x(), *number, format(look)));
  } else if (!value.empty()) {
    std::string text = cell_text(value.exact(Audience::document), cut_texts_);
    if (look.kind == Look::Kind::plain) look.kind = Look::Kind::text;
    make_room(at, text, look.kind);
    // So that it stays text when someone edits the cell.
    if (contains("=+-@", text.substr(0, 1)) && text.size() < 256) look.number_format = "@";
    require(write_plain_text(at, text, format(look)));
  }
}

void Book::set_width(lxw_worksheet* sheet, std::size_t column, double width) {
  widths_[{sheet, column}] = width;
  require(worksheet_set_column(sheet, static_cast<lxw_col_t>(column), static_cast<lxw_col_t>(column), width,
                               nullptr));
}

/// Not every program fits a row to its text when it opens a workbook.
void Book::make_room(CellAt at, std::string_view text, Look::Kind kind) {
  constexpr double line_height = 15;
  constexpr double most_lines = 27;
  const bool is_header = kind == Look::Kind::header || kind == Look::Kind::number_header;
  if (kind == Look::Kind::title) require(worksheet_set_row(at.sheet, at.y(), 24, nullptr));
  if (kind != Look::Kind::wrapped && !is_header) return;
  const auto known = widths_.find({at.sheet, at.column});
  const double width = known != widths_.end() ? known->second : is_header ? widest_header : widest_column;
  double lines = std::min(std::ceil(static_cast<double>(display_width(text)) * 1.15 / width), most_lines);
  // A filter's button goes below the label.
  if (is_header && known == widths_.end()) lines = std::max(lines, 2.0);
  const auto& [sheet, row, so_far] = tall_row_;
  if (lines <= 1 || (sheet == at.sheet && row == at.row && lines <= so_far)) return;
  tall_row_ = {at.sheet, at.row, lines};
  require(worksheet_set_row(at.sheet, at.y(), lines * line_height + 1, nullptr));
}

void Book::write_text(CellAt at, const Value& text, Look::Kind kind) {
  write(at, text, Unit::text, {kind});
}

void Book::name_cell(CellAt at, const std::string& name) {
  std::array<char, LXW_MAX_FORMULA_RANGE_LENGTH> cell{};
  lxw_rowcol_to_formula_abs(cell.data(), at.sheet->name, at.y(), at.x(), at.y(), at.x());
  require(workbook_define_name(workbook(), name.c_str(), cell.data()));
}

void Book::finish(const Sink& sink) {
  lxw_worksheet* sheet = nullptr;
  LXW_FOREACH_WORKSHEET(sheet, workbook()) {
    std::FILE* const rows = sheet->optimize_tmpfile;
    if (rows != nullptr && (std::fflush(rows) != 0 || std::ferror(rows) != 0))
      require(LXW_ERROR_CREATING_TMPFILE);
  }
  require(workbook_close(workbook_.release()));
  if (!has_whole_parts(folder_.path() + book_file)) require(LXW_ERROR_CREATING_TMPFILE);
  const os::File file = os::open_file(folder_.path() + book_file, os::Access::read);
  std::string block(std::size_t{1} << 16U, '\0');
  while (const std::size_t size = file ? std::fread(block.data(), 1, block.size(), file.get()) : 0)
    sink({block.data(), size});
  if (!file || std::ferror(file.get()) != 0) require(LXW_ERROR_READING_TMPFILE);
}

}  // namespace basiscope
