#pragma once

#include <string>

namespace basiscope {

/// Whether each XML part of the workbook at `path` ends where its root element does. libxlsxwriter does not
/// notice a full disk, and packs what it has.
bool has_whole_parts(const std::string& path);

}  // namespace basiscope
