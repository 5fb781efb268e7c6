#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "read/table.hpp"

/// What the values of a column prove about its format.
namespace basiscope {

/// A value and where it stands.
struct Witness {
  std::string value;
  std::int64_t line = 0;

  explicit operator bool() const { return !value.empty(); }
  /// Keeps the first one only.
  void note(std::string_view text, std::int64_t at) {
    if (value.empty()) *this = {std::string(text), at};
  }
};

struct DateEvidence {
  Witness day_first;
  Witness month_first;
  /// Reads as two different dates.
  Witness either;
  /// It has a date such as 03/03/2026, so further rows may need an order.
  bool needs_order = false;

  void add(std::string_view text, std::int64_t line);
};

/// The date at the start of a line, with its time. Empty if there is none.
std::string date_opening(std::string_view title);

/// The date that opens the first title line: when SAP GUI or sapcontrol wrote the file.
std::string title_stamp(const Heading& heading);

/// The order of `column`: the user's, else its own, else the one that the title and all other columns
/// of the `file` agree on. Fails if values read either way and nothing settles it, or if the column
/// disproves the user's order.
Result<DateOrder> settle_date_order(const DateEvidence& column, const std::string& label,
                                    std::span<const DateEvidence> file, const Heading& heading,
                                    const ReadOptions& options);

}  // namespace basiscope
