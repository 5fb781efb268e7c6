#include "facts/table_sizes.hpp"

#include <algorithm>
#include <cmath>

namespace basiscope {

const TableSize* size_record(const Snapshot& data, std::string_view table) {
  const std::optional<Name> name = data.names.find(table);
  const auto found = std::partition_point(data.table_sizes.begin(), data.table_sizes.end(),
                                          [&](const TableSize& each) { return each.table < name; });
  return found != data.table_sizes.end() && found->table == name ? &*found : nullptr;
}

std::optional<ListedSize> listed_size(const Snapshot& data, std::string_view table) {
  ListedSize listed;
  if (const TableSize* own = size_record(data, table)) {
    listed.add(*own);
    listed.rows = std::max<std::int64_t>(0, own->rows);
  }
  if (const TableSize* cluster = table == "EDID4" ? size_record(data, "EDI40") : nullptr)
    listed.add(*cluster);
  return listed.size.count > 0 ? std::optional(listed) : std::nullopt;
}

std::optional<std::int64_t> hana_row_limit(const Snapshot& data, std::string_view table) {
  constexpr std::int64_t per_partition = std::int64_t{1} << 31U;
  for (const char* field : {"SEGMENT_TYPE", "RESERVED", "DATA_OBJECT_P_SIZE"}) {
    if (data.has(TableId::table_sizes, field) && !data.has(TableId::table_sizes, "MEMORY_SIZE_IN_TOTAL"))
      return std::nullopt;
  }
  const TableSize* const listed = size_record(data, table);
  if (listed != nullptr && listed->largest_part > 0)
    return std::llround(static_cast<double>(per_partition) * ratio(listed->rows, listed->largest_part));
  return per_partition * std::max(1, listed != nullptr ? listed->partitions : 1);
}

ListedSize listed_sum(const Snapshot& data, std::span<const std::string> tables) {
  ListedSize sum;
  for (const std::string_view table : tables) {
    const ListedSize one = listed_size(data, table).value_or(ListedSize());
    sum.size += one.size;
    sum.space += one.space;
  }
  return sum;
}

}  // namespace basiscope
