#include "retention/paging.hpp"

#include <algorithm>

namespace basiscope {
namespace {

/// The share of its family's memory that goes, or of its own rows if that is more: old IDocs may be the long
/// ones.
double share_removed(const DatabaseSizes::Entry& table, std::span<const Decision> decisions,
                     const DatabaseSizes& sizes) {
  Mass removed;
  std::int64_t entries = 0;
  for (const Decision& each : decisions) {
    if (each.stock->area != table.area) continue;
    removed += each.removed();
    entries += each.its->total().entries;
  }
  Memory of_family;
  for (const DatabaseSizes::Entry& other : sizes.tables)
    of_family += other.area == table.area && other.is_cleaned ? other.size->memory : Memory();
  return std::min(1.0, std::max(ratio(removed.memory.count, of_family.count),
                                ratio(removed.entries, std::max(entries, table.size->rows))));
}

}  // namespace

Paging::Paging(std::span<const Decision> decisions, const Facts& facts) {
  constexpr std::array<std::string_view, 3> named_by_sap{"BALDAT", "CDPOS", "EDID4"};
  constexpr std::int64_t paged_bytes_per_cache_byte = 8;
  const DatabaseSizes& sizes = facts.get<DatabaseSizes>();
  for (const DatabaseSizes::Entry& entry : sizes.tables) {
    const TableSize& size = *entry.size;
    if (size.is_paged ||
        std::count(named_by_sap.begin(), named_by_sap.end(), facts.data.names[size.table]) == 0)
      continue;
    const double stays = 1 - share_removed(entry, decisions, sizes);
    // Without LOBs, a fully loaded table is about as large as on disk.
    const Bytes paged = size.is_memory ? std::max(size.memory, size.full_memory).bytes() : size.size;
    const Candidate table{&entry,
                          {scaled_down(size.memory.bytes(), stays).count},
                          {scaled_down(paged, stays).count / paged_bytes_per_cache_byte}};
    if (table.left > table.cache) tables.push_back(table);
  }
}

Memory Paging::saving(Memory cache) const {
  Candidate all;
  for (const Candidate& each : tables) all = {nullptr, all.left + each.left, all.cache + each.cache};
  return std::max(Memory(), all.left - std::max(all.cache, cache));
}

}  // namespace basiscope
