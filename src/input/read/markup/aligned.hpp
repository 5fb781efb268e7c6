#pragma once

#include "read/markup/grid.hpp"

namespace basiscope {

/// Cuts lines, each in the first cell of a row, at the blank gutters between their columns, and marks the
/// lines of groups. Throws `NotATable` if no line heads such columns.
std::unique_ptr<RowSource> cut_aligned_lines(std::unique_ptr<RowSource> lines, const ReadOptions& options);

}  // namespace basiscope
