#pragma once

#include <optional>
#include <span>

#include "sap/snapshot.hpp"
#include "sap/table_family.hpp"

namespace basiscope {

/// Rounded down, so that parts never add up to more than their whole.
inline Bytes scaled_down(Bytes size, double share) {
  return share >= 1 ? size : Bytes{static_cast<std::int64_t>(static_cast<double>(size.count) * share)};
}

/// What the size lists give for a table.
struct ListedSize {
  Bytes size;
  /// 0 if they do not say.
  std::int64_t rows = 0;

  /// The part of the size that so many of its rows take. Without a row count, they are taken to be all.
  Bytes of_rows(std::int64_t some) const {
    return some >= rows ? size : scaled_down(size, ratio(some, rows));
  }
};

/// With the table's cluster, whose rows are not the table's. Nothing if no list gives it a size above 0.
std::optional<ListedSize> listed_size(const Snapshot& data, std::string_view table);
/// The sum of those of some tables.
Bytes listed_bytes(const Snapshot& data, std::span<const std::string> tables);

/// Null if no list has the table.
const TableSize* size_record(const Snapshot& data, std::string_view table);
/// The most rows that HANA allows the table, spread over its partitions as a list shows, or else evenly.
/// Nothing if a list shows another database.
std::optional<std::int64_t> hana_row_limit(const Snapshot& data, std::string_view table);

}  // namespace basiscope
