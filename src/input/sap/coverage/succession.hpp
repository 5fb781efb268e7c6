#pragma once

#include "sap/coverage/table_export.hpp"

namespace basiscope {

/// The exports of one table that still count, the oldest first.
struct Succession {
  std::vector<TableExport> exports;
  /// Some of them have rows that a later one lacks, although that one seems to cover as much.
  bool has_unconfirmed_rows = false;
};

/// Removes the records of each export that a later one stands in for, and marks its files as superseded. It
/// takes the records as they were imported, before any are merged by their key.
///
/// An export stands in for an earlier one if it is proved to be whole. It also does if it is no narrower a
/// selection, has lost no recent rows, and reaches back as far. Where each client has rows of its own, that
/// holds only for the clients that it has.
Succession retire_earlier_exports(Snapshot& data, std::vector<TableExport> exports);

}  // namespace basiscope
