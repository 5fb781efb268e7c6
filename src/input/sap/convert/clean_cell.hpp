#pragma once

#include <variant>

#include "sap/convert/column_plan.hpp"

namespace basiscope {

/// Nothing, a number, or text. Dates and times are ISO text.
using CleanCell = std::variant<std::monostate, std::int64_t, double, std::string>;

/// Nothing if the cell is not of its column's type.
std::optional<CleanCell> clean_cell(const RowView& row, const ColumnPlan& column);

}  // namespace basiscope
