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

 protected:
  /// Reads on, calling `emit` for any number of rows. False at the end.
  virtual bool advance() = 0;
  void emit(GridRow row);

 private:
  std::deque<GridRow> rows_;
  bool more_ = true;
};

/// Finds the header of `rows` and leaves out their totals. `heading` brings the format and encoding.
std::unique_ptr<TableReader> open_grid(std::unique_ptr<RowSource> rows, Heading heading,
                                       const ReadOptions& options);

/// For rows that a reader has made of a document that is no table. The first is the header, on line 1.
std::unique_ptr<TableReader> open_made_grid(std::unique_ptr<RowSource> rows, const char* format,
                                            const std::string& encoding, ReadOptions options);

}  // namespace basiscope
