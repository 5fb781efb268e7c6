#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace basiscope {

struct Dialect {
  char separator = ',';
  bool quoting = true;
};

struct Record {
  std::vector<std::string> cells;
  /// Bytes and lines taken, with the line end.
  std::size_t size = 0;
  std::size_t lines = 0;
  /// A quote was still open at the end of the text, so more text could change the result.
  bool open = false;
};

/// Reads the first row of separated text. A quote counts only if it opens a cell and its partner closes
/// that cell; any other is an ordinary character, so that a stray one cannot swallow the rows after it.
Record read_record(std::string_view text, Dialect dialect);

}  // namespace basiscope
