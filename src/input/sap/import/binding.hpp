#pragma once

#include <map>
#include <string>
#include <vector>

#include "sap/recognise.hpp"

namespace basiscope {

/// A field as one file has it. False if the file lacks it.
struct Column {
  const Field* field = nullptr;
  std::size_t index = 0;
  std::string label;
  DateOrder order = DateOrder::unknown;
  DecimalMark mark = DecimalMark::unknown;

  explicit operator bool() const { return field != nullptr; }
};

/// The remedy for numbers that can be read in two ways.
Message choose_a_decimal_mark();

/// The columns of a recognised file, with the format of each.
class Binding {
 public:
  /// Reads as much of `table` as it takes to settle the formats. Throws `Failure` if dates stay ambiguous,
  /// in the rows or in a title whose date decides anything.
  Binding(TableReader& table, const Recognition& found, const ReadOptions& options);

  Column operator[](std::string_view field) const;
  /// For a field of numbers with fractions. Throws `Failure` if they read both ways.
  Column amounts(std::string_view field) const;
  /// The order in which the file's title writes its date.
  DateOrder date_order() const { return title_order_; }

 private:
  std::vector<Column> columns_;
  DateOrder title_order_ = DateOrder::unknown;
  /// By field.
  std::map<std::string_view, Diagnostic> ambiguous_numbers_;
};

}  // namespace basiscope
