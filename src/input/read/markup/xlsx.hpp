#pragma once

#include <vector>

#include "read/table.hpp"

namespace basiscope {

/// `parts` are the members of a zip file.
bool is_xlsx(const std::vector<Source>& parts);

/// One table per sheet. With several, each is named "file [sheet]" and any of them may be something else.
std::vector<TableSource> xlsx_sheets(const Source& file, const std::vector<Source>& parts);

}  // namespace basiscope
