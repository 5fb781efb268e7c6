#include "sap/convert/clean_cell.hpp"

#include <fmt/core.h>

#include <charconv>

#include "util/time.hpp"

namespace basiscope {
namespace {

std::optional<CleanCell> clean_number(std::string_view cell, DecimalMark mark, bool whole) {
  if (whole) {
    if (const std::optional<std::int64_t> integer = read_integer(cell, mark)) return *integer;
  }
  const std::optional<std::string> number = read_number(cell, mark);
  if (!number) return std::nullopt;
  const char* const end = number->data() + number->size();
  std::int64_t integer = 0;
  if (const auto read = std::from_chars(number->data(), end, integer);
      read.ec == std::errc() && read.ptr == end)
    return integer;
  return plain_double(*number);
}

std::optional<CleanCell> clean_date(std::string_view cell, const ColumnPlan& column) {
  const DateValue date =
      column.field != nullptr ? read_date_field(cell, column.order) : read_date(cell, column.order);
  if (date.reading == Reading::initial || date.reading == Reading::empty) return CleanCell();
  if (date.reading != Reading::valid) return std::nullopt;
  std::string text = format_day(date.day);
  if (column.type == ColumnPlan::Type::date || !date.time) return text;
  text += 'T' + format_clock(*date.time);
  if (const std::size_t point = cell.find('.', std::min(cell.find(':'), cell.size()));
      point != std::string_view::npos) {
    text += cell.substr(point, cell.find_first_not_of("0123456789", point + 1) - point);
  }
  if (date.offset) text += (*date.offset < 0 ? '-' : '+') + format_hour_minute(std::abs(*date.offset));
  return text;
}

std::optional<CleanCell> clean_time(const RowView& row, const ColumnPlan& column) {
  const TimeValue time = read_time_field(row[column.index]);
  if (time.reading == Reading::invalid) return std::nullopt;
  // SAP writes 00:00:00 beside an empty date, and that is not midnight.
  if (time.seconds == 0 && column.date_index) {
    const Reading date = read_date_field(row[*column.date_index], DateOrder::day_first).reading;
    if (date == Reading::empty || date == Reading::initial) return CleanCell();
  }
  if (time.reading == Reading::empty) return CleanCell();
  return format_clock(time.seconds);
}

}  // namespace

std::optional<CleanCell> clean_cell(const RowView& row, const ColumnPlan& column) {
  const std::string_view cell = row[column.index];
  if (cell.empty()) return CleanCell();
  if (column.type != ColumnPlan::Type::text && (cell == "?" || cell == "NULL")) return CleanCell();
  switch (column.type) {
    case ColumnPlan::Type::number:
      return clean_number(cell, row.is_number(column.index) ? DecimalMark::point : column.mark,
                          column.field != nullptr);
    case ColumnPlan::Type::date:
    case ColumnPlan::Type::timestamp: return clean_date(cell, column);
    case ColumnPlan::Type::time: return clean_time(row, column);
    case ColumnPlan::Type::text: break;
  }
  const bool padded = column.field != nullptr && column.field->type == FieldType::code && all_digits(cell);
  return padded ? fmt::format("{:0>{}}", cell, column.field->length) : std::string(cell);
}

}  // namespace basiscope
