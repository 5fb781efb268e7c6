#include "demo/sheet.hpp"

#include <fmt/core.h>

#include "demo/sample_jobs.hpp"
#include "util/text.hpp"

namespace basiscope {

std::string SampleSheet::separated_by(std::string_view separator) const {
  std::string text;
  for (const std::vector<std::string>& row : rows) text += join(row, separator) + "\r\n";
  return text;
}

std::string SampleSheet::as_pipe_list(const std::string& title) const {
  std::vector<std::size_t> widths(rows.front().size());
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string rule = "-";
  for (const std::size_t width : widths) rule.append(width + 1, '-');
  rule += "\r\n";
  std::string text = fmt::format("{}      {}      1\r\n{}", shown_date(sample_now), title, rule);
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      text.append("|").append(row[i]).append(widths[i] - row[i].size(), ' ');
    text += "|\r\n";
    if (&row == &rows.front()) text += rule;
  }
  return text + rule;
}

std::string shown_date(LocalTime time) {
  const CalendarDate date = calendar_date(time.day());
  return time ? fmt::format("{:02}.{:02}.{}", date.day, date.month, date.year) : "";
}

std::string shown_time(LocalTime time) {
  return format_clock(time.time_of_day());
}

std::string stored_stamp(LocalTime time) {
  std::string digits = format_iso(time - sample_utc_offset) + "00";
  std::erase_if(digits, [](char c) { return !is_digit(c); });
  return digits;
}

}  // namespace basiscope
