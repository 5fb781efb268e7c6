#pragma once

#include "sap/headings.hpp"
#include "sap/import/options.hpp"

namespace basiscope {

/// The widest of the user's layouts that a file with these labels has, and of equals the last. Null if there
/// is none.
const ColumnLayout* layout_for(const std::vector<Label>& labels, const ImportOptions& options);

Recognition match_labels(const TableSpec& spec, const std::vector<Label>& labels,
                         const ImportOptions& options);

}  // namespace basiscope
