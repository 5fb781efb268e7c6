#pragma once

#include <span>
#include <vector>

#include "read/table.hpp"

/// A file may hold several tables, one below the other, as a paste from a report does.
namespace basiscope {

/// Where each known table of a file stands, with the titles above it. `rows` are the file's first, without
/// blank lines and frames. A header that only comes again on a new page begins no table.
std::vector<FilePart> find_parts(std::span<const OwnedRow> rows, const ReadOptions& options);

/// `source`, or one source for each of its parts, named "FILE [1]" and so on.
std::vector<TableSource> split_into_parts(const TableSource& source, ReadOptions options);

/// The lines above the header that seem to be rows of a table, and not titles.
std::int64_t rows_above_header(const Heading& heading);

}  // namespace basiscope
