#pragma once

#include <string>
#include <string_view>

#include "read/markup/grid.hpp"

/// What spreadsheets have in common: a number becomes a date, a time or a key by its format.
namespace basiscope {

struct CellStyle {
  enum class Kind { number, date, time, padded };
  Kind kind = Kind::number;
  /// For `padded`: the number of zeros in a format such as "000".
  std::size_t digits = 0;
  GridRow::Shade shade = GridRow::Shade::none;
};

CellStyle style_of_format(std::string_view code);

/// Sets a cell, counted from 0, to text or to a number as the file stores it. Dates and times become ISO
/// text.
void set_text(GridRow& row, std::size_t column, std::string_view text);
void set_number(GridRow& row, std::size_t column, std::string_view stored, const CellStyle& style,
                bool from_1904);

}  // namespace basiscope
