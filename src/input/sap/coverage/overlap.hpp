#pragma once

#include "sap/coverage/table_export.hpp"

namespace basiscope {

/// Whether the file's rows have their table's key, by which they are merged with those of other files.
bool has_key(const InputFile& file);

/// Makes the rows count once that several files have, although no key shows it. Such files are compared by
/// client, day, status and cause: of each group, a less precise or earlier file keeps only the rows that the
/// others lack. `exports` are those of one table, the oldest first, and their keyed records are merged
/// already. Returns the number of rows that it has removed.
///
/// Throws `Failure` if two files of one export overlap, and nothing shows whether they have the same rows.
std::int64_t count_overlaps_once(Snapshot& data, std::span<const TableExport> exports);

}  // namespace basiscope
