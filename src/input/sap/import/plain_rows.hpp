#pragma once

#include "sap/import/options.hpp"

namespace basiscope {

/// The columns of an export that are read, and so no payload, in one notation that needs no option. The same
/// importers read that again, and get the same records.
struct PlainRows {
  /// The names of the fields, as a line of CSV.
  std::string header;
  /// The lines above the export's own header.
  std::vector<std::string> titles;
  /// The rows as CSV, in parts that are each compressed with gzip.
  std::vector<std::string> parts;
  /// The same for a copy of the export, whatever its format and the order of its rows.
  std::uint64_t digest = 0;
};

/// `source` must be a known table. Without `wants_parts`, it only takes the digest.
PlainRows plain_rows_of(const TableSource& source, const ImportOptions& options, bool wants_parts);

}  // namespace basiscope
