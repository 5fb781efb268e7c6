#pragma once

#include <xlsxwriter.h>

#include <map>
#include <set>

#include "render/colours.hpp"
#include "render/sink.hpp"
#include "util/os.hpp"

namespace basiscope {

/// In characters.
inline constexpr double widest_column = 70;
inline constexpr double widest_header = 18;

/// How a cell looks.
struct Look {
  enum class Kind { plain, text, wrapped, left, title, heading, header, number_header, note, entry };
  Kind kind = Kind::plain;
  std::string number_format;
  Colour paper = colours::white;

  friend bool operator<(const Look& a, const Look& b) {
    return std::tie(a.kind, a.number_format, a.paper) < std::tie(b.kind, b.number_format, b.paper);
  }
};

struct CellAt {
  lxw_worksheet* sheet;
  std::size_t row;
  std::size_t column;

  lxw_row_t y() const { return static_cast<lxw_row_t>(row); }
  lxw_col_t x() const { return static_cast<lxw_col_t>(column); }
  /// "B7".
  std::string address() const;
};

/// A workbook in the making. Every step throws `Failure` if it cannot be done.
class Book {
 public:
  /// A `streamed` one keeps only the row at hand in memory, and so must be written row by row.
  explicit Book(bool streamed);

  /// Without this, the workbook is read as an export, and the same cells always give the same bytes.
  void mark_as_report(const std::string& title);

  /// Under a name like `wanted` that Excel accepts.
  lxw_worksheet* add_sheet(std::string_view wanted);

  /// Text is never taken as a formula or markup. With a `formula`, `value` is its cached result.
  void write(CellAt at, const Value& value, Unit unit, Look look = {}, const std::string& formula = {});
  void write_text(CellAt at, const Value& text, Look::Kind kind = Look::Kind::plain);
  /// In characters. Wrapped text gets a row that is high enough if its column's width is set first.
  void set_width(lxw_worksheet* sheet, std::size_t column, double width);
  void name_cell(CellAt at, const std::string& name);

  lxw_workbook* workbook() const { return workbook_.get(); }
  /// Texts that were longer than a cell may be.
  std::int64_t cut_texts() const { return cut_texts_; }

  void finish(const Sink& sink);

 private:
  lxw_format* format(const Look& look);

  void make_room(CellAt at, std::string_view text, Look::Kind kind);

  os::TemporaryFolder folder_;
  std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> workbook_{nullptr, lxw_workbook_free};
  std::map<Look, lxw_format*> formats_;
  std::set<std::string> sheet_names_;
  std::map<std::pair<const lxw_worksheet*, std::size_t>, double> widths_;
  /// The row that was last made higher, and its lines.
  std::tuple<const lxw_worksheet*, std::size_t, double> tall_row_;
  std::int64_t cut_texts_ = 0;
};

/// As much of `title` as Excel takes for the name of a sheet, with `ending`, which is ASCII, after it.
std::string sheet_name(std::string_view title, std::string_view ending = {});

/// Throws `Failure` unless `error` is none.
void require(lxw_error error);

}  // namespace basiscope
