#pragma once

#include "read/table.hpp"

namespace basiscope {

/// Opens a pipe list or separated text.
std::unique_ptr<TableReader> open_text_table(TextFile text, const ReadOptions& options);

}  // namespace basiscope
