#pragma once

#include "sap/import/import.hpp"

namespace basiscope {

/// A hash of a GUID. 0 without one, and for one that is cut short, since its start is the same for many rows.
std::uint64_t guid_hash(FieldReader& row, const Column& column, const Import& in);

PumpResult import_header_rows(const Import& in, const HeaderTable& header);
/// For a row that was rejected: whether its status shows that it is final.
bool shows_final_state(const RowView& cells, const Import& in, const HeaderTable& header);
/// Orders the rows, and keeps the later of those that share a key.
void merge_header_rows(Snapshot& snapshot);

}  // namespace basiscope
