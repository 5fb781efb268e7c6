#pragma once

#include <string>

namespace basiscope {

/// Appends a cell and a comma, for a file that this program reads back. It does not guard against formulas.
inline void append_csv_cell(std::string& line, std::string_view cell) {
  if (cell.find_first_of("\",\r\n") == std::string_view::npos) {
    line += cell;
  } else {
    line += '"';
    for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
    line += '"';
  }
  line += ',';
}

}  // namespace basiscope
