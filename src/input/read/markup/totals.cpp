#include "read/markup/totals.hpp"

#include <cmath>

namespace basiscope {
namespace {

bool holds_number(const GridRow& row, std::size_t column) {
  return column < row.numbers.size() && row.numbers[column];
}

bool adds_up(const GridRow& row, const std::vector<double>& sums) {
  bool any = false;
  for (std::size_t column = 0; column < row.numbers.size(); ++column) {
    const double value = row.numbers[column] ? value_of_number(row.cells[column]) : 0;
    if (value == 0) continue;
    if (column >= sums.size() || std::abs(value - sums[column]) > 1e-9 * std::abs(value)) return false;
    any = true;
  }
  return any;
}

bool holds_date(const GridRow& row) {
  return std::any_of(row.cells.begin(), row.cells.end(), [](const std::string& cell) {
    return !all_digits(cell) && read_date(cell, DateOrder::month_first).reading == Reading::valid;
  });
}

}  // namespace

bool TotalSpotter::is_total(const GridRow& row) {
  const auto looks_summed = [&] {
    return lacks_text(row) && !holds_date(row) &&
           (row.shade == GridRow::Shade::sap_total || adds_up(row, sums_) || adds_up(row, group_sums_));
  };
  const bool shaded = row.shade != GridRow::Shade::none;
  const bool higher = row.outline_level < outline_level_;
  if ((shaded && higher) || ((shaded || higher) && looks_summed())) {
    group_sums_.clear();
    return true;
  }
  remember(row);
  return false;
}

bool TotalSpotter::lacks_text(const GridRow& row) const {
  for (std::size_t column = 0; column < had_text_.size(); ++column) {
    if (had_text_[column] != 0 && (column >= row.cells.size() || trim(row.cells[column]).empty()))
      return true;
  }
  return false;
}

void TotalSpotter::remember(const GridRow& row) {
  outline_level_ = row.outline_level;
  had_text_.assign(row.cells.size(), 0);
  sums_.resize(std::max(sums_.size(), row.cells.size()));
  group_sums_.resize(sums_.size());
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    if (holds_number(row, column)) {
      const double value = value_of_number(row.cells[column]);
      sums_[column] += value;
      group_sums_[column] += value;
    } else {
      const std::string& cell = row.cells[column];
      had_text_[column] =
          !cell.empty() && (static_cast<signed char>(cell.front()) > ' ' || !trim(cell).empty()) ? 1 : 0;
    }
  }
}

}  // namespace basiscope
