#pragma once

#include "report/report.hpp"

namespace basiscope {

/// Which rows of a long list to show.
struct PageQuery {
  /// What one of a row's texts must hold, in any letter case.
  std::string search;
  /// The key of a column. Without it, the list keeps its own order.
  std::string sort;
  bool descending = false;
  std::size_t offset = 0;
  std::size_t limit = std::numeric_limits<std::size_t>::max() / 2;
};

struct Page {
  /// Its `left_out` is that of the whole table.
  Table table;
  /// The rows that match the search.
  std::int64_t matches = 0;
};

/// It searches and sorts what the audience reads. Empty cells come last in either direction. Throws
/// `UsageError` if there is no column to sort by.
Page page_of(const Table& table, const PageQuery& query, Audience audience);

/// The index of the column `sort`. Throws `UsageError`.
std::size_t sorted_column(const std::vector<TableColumn>& columns, const std::string& sort);

/// `wanted` is `folded`.
bool holds_search(std::string_view text, std::string_view wanted);

}  // namespace basiscope
