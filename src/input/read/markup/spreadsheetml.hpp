#pragma once

#include "read/table.hpp"

namespace basiscope {

/// `head` is the start of a file, in lower case.
bool is_spreadsheetml(std::string_view head);

/// Opens Excel's XML of 2003. Further worksheets count as the continuation of the first.
std::unique_ptr<TableReader> open_spreadsheetml(TextFile text, const ReadOptions& options);

}  // namespace basiscope
