#pragma once

#include <optional>
#include <span>

#include "facts/mass.hpp"
#include "sap/snapshot.hpp"
#include "sap/table_family.hpp"

namespace basiscope {

/// Rounded down, so that parts never add up to more than their whole.
inline Bytes scaled_down(Bytes size, double share) {
  return share >= 1 ? size : Bytes{static_cast<std::int64_t>(static_cast<double>(size.count) * share)};
}

/// How much disk and memory there is to each byte by which rows are weighed. Without a list, that is disk.
struct SpaceShares {
  double disk = 1;
  double memory = 0;

  /// Rounded down too.
  Mass of(Bytes weight) const {
    const auto part = [&](double share) {
      return static_cast<std::int64_t>(static_cast<double>(weight.count) * share);
    };
    return {.database = {part(disk)}, .memory = {part(memory)}};
  }
};

/// What the size lists give for one table or several.
struct ListedSize {
  /// What is shared among the rows: the size on disk, or that in memory where a list has no other.
  Bytes size;
  /// 0 if they do not say.
  std::int64_t rows = 0;
  Mass space;

  /// Adds its sizes, but not its rows.
  void add(const TableSize& table) {
    size += table.size;
    space += {.database = table.disk(), .memory = table.memory};
  }
  /// The part of the size that so many of its rows take. Without a row count, they are taken to be all.
  Bytes of_rows(std::int64_t some) const {
    return some >= rows ? size : scaled_down(size, ratio(some, rows));
  }
  SpaceShares shares() const {
    if (size.count == 0) return {};
    return {ratio(space.database.count, size.count), ratio(space.memory.count, size.count)};
  }
};

/// With the table's cluster, whose rows are not the table's. Nothing if no list gives it a size above 0.
std::optional<ListedSize> listed_size(const Snapshot& data, std::string_view table);
/// The sum of those of some tables.
ListedSize listed_sum(const Snapshot& data, std::span<const std::string> tables);

/// Null if no list has the table.
const TableSize* size_record(const Snapshot& data, std::string_view table);
/// The most rows that HANA allows the table, spread over its partitions as a list shows, or else evenly.
/// Nothing if a list shows another database.
std::optional<std::int64_t> hana_row_limit(const Snapshot& data, std::string_view table);

}  // namespace basiscope
