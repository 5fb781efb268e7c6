#pragma once

#include "read/chunk.hpp"
#include "read/values/evidence.hpp"
#include "util/number.hpp"

namespace basiscope {

/// What the cells of one column could be. All counts are of cells that are not empty.
struct ColumnSurvey {
  std::int64_t filled = 0;

  /// Written with separators, as 07.06.2024 or 10:07:05.
  std::int64_t dates = 0;
  std::int64_t times = 0;
  /// As the database stores them: 20240607 and 100705.
  std::int64_t stored_dates = 0;
  std::int64_t stored_times = 0;
  std::int32_t first_day = std::numeric_limits<std::int32_t>::max();
  std::int32_t last_day = 0;
  DateEvidence order;
  bool has_time_of_day = false;
  /// Not only the dummy date that a spreadsheet gives to a time.
  bool has_real_day = false;

  /// Numbers by the file's own typing, and numbers in text under each decimal mark.
  std::int64_t typed_numbers = 0;
  struct Numbers {
    std::int64_t cells = 0;
    double sum = 0;
  };
  Numbers by_point;
  Numbers by_comma;
  /// A number whose value depends on the mark.
  Witness either_mark;
  /// Cells that are nothing but digits, and their lengths.
  std::int64_t plain = 0;
  std::size_t shortest = std::numeric_limits<std::size_t>::max();
  std::size_t longest = 0;
  bool leading_zero = false;
  bool too_many_digits = false;
  bool right_aligned = false;

  void add(const RowView& row, std::size_t column, std::int64_t line);

  /// The mark that the column's own cells prove.
  DecimalMark proven_mark() const;
  const Numbers& numbers(DecimalMark mark) const { return mark == DecimalMark::comma ? by_comma : by_point; }

 private:
  void add_digits(std::string_view cell);
  void add_number(std::string_view cell, std::int64_t line);
};

}  // namespace basiscope
