#pragma once

#include <deque>
#include <memory>

#include "read/table.hpp"

namespace basiscope {

/// A row of a sheet or HTML table. It may be shorter than the header.
struct GridRow : OwnedRow {
  enum class Shade { none, other, sap_total };
  /// The fill that all of its cells have.
  Shade shade = Shade::none;
  int outline_level = 0;
  /// It could not be cut into columns; its text is in the first cell.
  bool misfit = false;
  /// A symbol, such as a folder, stands before its text.
  bool opens_with_symbol = false;
  /// It heads some rows of a hierarchical list, and has other columns than they.
  bool is_group = false;
};

/// Gives the rows of a document one after another.
class RowSource {
 public:
  virtual ~RowSource() = default;
  virtual double progress() const = 0;

  /// The next row that is not blank.
  std::optional<GridRow> next();
  /// Up to `count` rows, which `next` will then give.
  std::vector<OwnedRow> look_ahead(std::size_t count);
  /// One of the rows that `look_ahead` has just given.
  const GridRow& ahead(std::size_t index) const { return rows_[index]; }

  bool has_rows_ahead() const { return !rows_.empty(); }

 protected:
  /// Reads on, calling `emit` for any number of rows. False at the end.
  virtual bool advance() = 0;
  void emit(GridRow row);

 private:
  std::deque<GridRow> rows_;
  bool more_ = true;
};

/// A document that can be cut into pieces of whole rows, for several threads to parse.
class PiecedRows : public RowSource {
 public:
  /// Takes the next piece, of about `size` bytes. False at the end.
  virtual bool cut(std::string& piece, std::size_t size) = 0;
  /// Gives blank rows too, and line 0 where a row does not say its own. Any number of threads at once.
  virtual std::vector<GridRow> parse(std::string& piece) const = 0;
  /// To be called for each parsed row in order.
  void give_line(GridRow& row) { line_ = row.line = row.line > 0 ? row.line : line_ + 1; }

 private:
  bool advance() final;

  std::int64_t line_ = 0;
};

/// Finds the header of `rows` and leaves out their totals. `heading` brings the format and encoding.
std::unique_ptr<TableReader> open_grid(std::unique_ptr<RowSource> rows, Heading heading,
                                       const ReadOptions& options);

/// For rows that a reader has made of a document that is no table. The first is the header, on line 1.
std::unique_ptr<TableReader> open_made_grid(std::unique_ptr<RowSource> rows, Heading heading,
                                            ReadOptions options);

}  // namespace basiscope
