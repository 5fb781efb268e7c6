#pragma once

#include "analysis/context.hpp"
#include "facts/table_sizes.hpp"

namespace basiscope {

/// What the exported rows of a table explain.
struct ExplainedSize {
  std::string_view table;
  std::int64_t rows = 0;
  /// From their lengths, or from usual ones.
  Bytes size;
};

/// Compares that with the database's figures, in the table `table_sizes`, and with a finding if the real
/// table is far larger.
void check_table_size(const ExplainedSize& explained, const Snapshot& data, Report& report);

/// Warns of size lists that were read and yield no size.
void warn_of_idle_size_lists(const Facts& facts, std::optional<Area> area, Report& report);

}  // namespace basiscope
