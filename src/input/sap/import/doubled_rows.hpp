#pragma once

#include "sap/recognise.hpp"

namespace basiscope {

/// Rows without a key are added up, so a file that has each of them twice would double all figures. Throws
/// `Failure` for such a file.
void refuse_doubled_rows(const TableSource& source, const ReadOptions& options, const Recognition& found);

}  // namespace basiscope
