#pragma once

#include "sap/import/import.hpp"

namespace basiscope {

PumpResult import_table_calls(const Import& in);
PumpResult import_buffer_gauges(const Import& in);
PumpResult import_statements(const Import& in);
PumpResult import_parameters(const Import& in);

/// DD09L, DD03L, DD02L, or an abapGit file, which has all three.
PumpResult import_dictionary(const Import& in);

/// Orders the fields, and drops what has been read twice.
void merge_buffer_data(Snapshot& snapshot);

}  // namespace basiscope
