#pragma once

#include "sap/import/import.hpp"

namespace basiscope {

PumpResult import_table_sizes(const Import& in);
PumpResult import_lob_segments(const Import& in);

/// The last date in a file's own name, written as 2026-03-12, 20260312 or 12.03.2026. Unknown without one.
LocalTime day_in_name(std::string_view path);

/// Gives indexes, LOBs and partitions to their tables, and tells the present sizes from earlier ones.
void merge_size_lists(Snapshot& snapshot);

}  // namespace basiscope
