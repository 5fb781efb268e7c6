#pragma once

#include <set>
#include <vector>

#include "sap/snapshot.hpp"

namespace basiscope {

/// The files of one table that were taken together, and what their rows have in common.
struct TableExport {
  TableId table{};
  /// Indexes into the snapshot's `inputs`.
  std::vector<std::uint32_t> inputs;

  std::int64_t rows = 0;
  /// Those that a size list of about that day gives its table. 0 if none does, or nothing depends on it.
  std::int64_t listed_rows = 0;
  /// The values that its rows have. An empty name stands for the rows that have none.
  std::set<Name> clients;
  std::set<Name> users;
  std::set<Name> causes;
  std::set<Name> statuses;
  bool has_done_rows = false;
  /// Of its oldest and its newest row. Unknown if the rows have no dates.
  UtcTime first;
  UtcTime last;
  /// When it was taken: as its source or title says, or else `last`.
  UtcTime taken;

  Coverage coverage;
};

/// Whether a job is one of those that SAP delivers.
inline bool is_standard_job(std::string_view name) {
  return name.starts_with("SAP_");
}

/// Looks at the records of some files of a table, and judges their coverage by these and by the files'
/// claims. The size lists must be merged by then.
TableExport survey_export(Snapshot& data, TableId table, std::vector<std::uint32_t> inputs);

}  // namespace basiscope
