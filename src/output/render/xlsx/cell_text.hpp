#pragma once

#include "util/value.hpp"

namespace basiscope {

/// The number that a cell stores of a figure, date or time. Nothing for text, and for a number that Excel
/// would round.
std::optional<double> cell_number(const Value& value, Unit unit);

/// With Excel's escapes for what XML forbids. One that is too long for a cell is cut short, and counted.
std::string cell_text(std::string_view text, std::int64_t& cut_texts);

}  // namespace basiscope
