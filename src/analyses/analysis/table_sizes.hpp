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

/// Sets these beside the database's figures, and adds a finding for each table that is far larger.
void compare_table_sizes(const std::vector<ExplainedSize>& tables, const Snapshot& data, Report& report);
std::optional<Finding> check_oversized(const ExplainedSize& explained, ListedSize real, const Snapshot& data);

/// Warns of size lists that were read and yield no size.
void warn_of_idle_size_lists(const Facts& facts, std::optional<Area> area, Report& report);

}  // namespace basiscope
