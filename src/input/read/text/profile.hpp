#pragma once

#include "read/table.hpp"

namespace basiscope {

/// Whether the start of a text is that of an SAP profile: lines of `name = value`, and comments.
bool is_profile(std::string_view head);

/// With the columns PARAMETER and VALUE.
std::unique_ptr<TableReader> open_profile(TextFile text, const ReadOptions& options);

}  // namespace basiscope
