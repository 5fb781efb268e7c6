#include "sap/convert/column_survey.hpp"

#include <cmath>

namespace basiscope {
namespace {

/// What a spreadsheet or a JSON reader holds without loss.
constexpr std::size_t exact_digits = 15;

}  // namespace

void ColumnSurvey::add(const RowView& row, std::size_t column, std::int64_t line) {
  const std::string_view cell = row[column];
  if (cell.empty()) return;
  ++filled;
  right_aligned = right_aligned || row.raw(column).starts_with("  ");
  if (row.is_number(column)) {
    ++typed_numbers;
    too_many_digits = too_many_digits || (all_digits(cell) && cell.size() > exact_digits);
    by_point.sum += value_of_number(cell);
    by_comma.sum += value_of_number(cell);
  } else if (all_digits(cell)) {
    add_digits(cell);
  } else if (std::none_of(cell.begin(), cell.end(), is_digit)) {
    return;
  } else if (read_time(cell).reading == Reading::valid) {
    ++times;
  } else if (const DateValue date = read_date(cell, DateOrder::unknown); date.reading != Reading::invalid) {
    ++dates;
    order.add(cell, line);
    const DateValue any = date.reading == Reading::ambiguous ? read_date(cell, DateOrder::day_first) : date;
    has_real_day = has_real_day || any.day > 0;
    has_time_of_day = has_time_of_day || (any.time.value_or(0) != 0 && any.reading == Reading::valid);
  } else {
    add_number(cell, line);
  }
}

void ColumnSurvey::add_digits(std::string_view cell) {
  constexpr std::size_t date_length = 8;
  constexpr std::size_t time_length = 6;
  ++plain;
  shortest = std::min(shortest, cell.size());
  longest = std::max(longest, cell.size());
  leading_zero = leading_zero || (cell.size() > 1 && cell.front() == '0');
  too_many_digits = too_many_digits || cell.size() > exact_digits;
  const double value = value_of_number(cell);
  for (Numbers* each : {&by_point, &by_comma}) *each = {each->cells + 1, each->sum + value};
  if (cell.size() == time_length) stored_times += read_time_field(cell).reading == Reading::invalid ? 0 : 1;
  if (cell.size() != date_length) return;
  const DateValue date = read_date(cell, DateOrder::unknown);
  if (date.reading == Reading::initial || cell == "99991231") {
    ++stored_dates;
  } else if (date.reading == Reading::valid && cell >= "19" && cell < "2101") {
    ++stored_dates;
    first_day = std::min(first_day, date.day);
    last_day = std::max(last_day, date.day);
  }
}

void ColumnSurvey::add_number(std::string_view cell, std::int64_t line) {
  const std::optional<std::string> point = read_number(cell, DecimalMark::point);
  const std::optional<std::string> comma = read_number(cell, DecimalMark::comma);
  if (!point && !comma) return;
  if (point) by_point = {by_point.cells + 1, by_point.sum + value_of_number(*point)};
  if (comma) by_comma = {by_comma.cells + 1, by_comma.sum + value_of_number(*comma)};
  if (point && comma && point != comma) either_mark.note(cell, line);
  // "+49 170 123" is a telephone number, and "007.5" a code.
  leading_zero = leading_zero || (cell.size() > 1 && cell[0] == '0' && is_digit(cell[1])) ||
                 (cell[0] == '+' && contains(cell, " "));
  const std::string& exact = point ? *point : *comma;
  const std::size_t first = exact.find_first_of("123456789");
  if (first == std::string::npos) return;
  const std::size_t last = exact.find_last_of("123456789");
  const auto digits = std::count_if(&exact[first], &exact[last] + 1, is_digit);
  // More digits than that after a decimal mark are a program's rounding noise, not a key.
  too_many_digits = too_many_digits || (static_cast<std::size_t>(digits) > exact_digits &&
                                        exact.find('.') - (exact.starts_with('-') ? 1 : 0) > 12);
}

DecimalMark ColumnSurvey::proven_mark() const {
  if (by_point.cells == by_comma.cells) return DecimalMark::unknown;
  return by_point.cells > by_comma.cells ? DecimalMark::point : DecimalMark::comma;
}

}  // namespace basiscope
