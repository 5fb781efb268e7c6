#pragma once

#include "sap/import/import.hpp"

namespace basiscope {

/// Reads a file of `table` into the snapshot.
PumpResult import_table(TableId table, const Import& import);

}  // namespace basiscope
