#pragma once

#include <vector>

#include "read/markup/grid.hpp"

namespace basiscope {

/// Finds the subtotals and totals of an ALV workbook, which are ordinary rows without any mark.
/// People highlight and group rows too, so it takes two of three signs: a colour; a higher place in the
/// outline; and lacking text that the data has, in SAP's own colours or as the sum of the rows above.
class TotalSpotter {
 public:
  /// To be called for each row in order.
  bool is_total(const GridRow& row);

 private:
  bool lacks_text(const GridRow& row) const;
  void remember(const GridRow& row);

  std::vector<std::uint8_t> had_text_;
  int outline_level_ = 0;
  std::vector<double> sums_;
  std::vector<double> group_sums_;
};

}  // namespace basiscope
