#include "sap/import/import.hpp"

#include "read/furniture.hpp"
#include "read/header.hpp"

namespace basiscope {

void account_for_fault(Diagnostic fault, const RowView& row, std::int64_t line, const Heading& heading,
                       Batch& batch) {
  OwnedRow filled;
  for (std::size_t column = 0; column < heading.labels.size(); ++column) {
    if (const std::string_view cell = row[column]; !cell.empty()) filled.cells.emplace_back(cell);
  }
  const std::string text = as_line(filled);
  if ((filled.cells.size() <= 3 || repeats_title(text, heading)) && skip_furniture(text, batch, heading))
    return;

  // An unmarked total has nothing but a few numbers.
  const auto is_amount = [](const std::string& cell) {
    return read_integer(cell, DecimalMark::unknown).has_value();
  };
  if (fault.value.empty() && row[0].empty() && filled.cells.size() * 3 <= heading.labels.size() &&
      std::all_of(filled.cells.begin(), filled.cells.end(), is_amount)) {
    ++batch.tally.skipped[skipped_total];
    return;
  }
  if (fault.value.empty()) fault.value = text;
  fault.line = line;
  batch.tally.reject(std::move(fault));
}

}  // namespace basiscope
