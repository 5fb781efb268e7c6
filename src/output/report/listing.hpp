#pragma once

#include <functional>

#include "report/report.hpp"

namespace basiscope {

/// A table of any length, whose rows are made while they are written.
struct Listing {
  using Visit = std::function<void(const Row&)>;

  std::vector<TableColumn> columns;
  std::function<void(const Visit&)> for_each_row;
};

/// `table` must outlive the result.
inline Listing listing_of(const Table& table) {
  return {table.columns, [&table](const Listing::Visit& visit) {
            for (const Row& row : table.rows) visit(row);
          }};
}

}  // namespace basiscope
