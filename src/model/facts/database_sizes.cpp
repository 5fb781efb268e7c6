#include "facts/database_sizes.hpp"

#include <algorithm>

#include "facts/classes.hpp"
#include "sap/family_finder.hpp"

namespace basiscope {

DatabaseSizes::DatabaseSizes(const Facts& facts) : facts_(facts) {
  const FamilyFinder families(facts.settings.own_families);
  for (const TableSize& size : facts.data.table_sizes) {
    const std::optional<FamilyFinder::Member> member = families.find(facts.data.names[size.table]);
    tables.push_back(
        {&size, member ? std::optional(member->area) : std::nullopt, member && member->is_cleaned});
    if (size.disk().count > 0) space = Space::disk;
    memory += size.memory;
    // HANA's estimate leaves out row tables, and can be below what is loaded.
    full_memory += std::max(size.full_memory, size.memory);
    has_full_memory = has_full_memory || size.full_memory.count > 0;
    has_bound_memory = has_bound_memory || size.has_bound_memory;
  }
}

ListedSize DatabaseSizes::size_of(const HeaderTable& header) const {
  const std::vector<HeaderTable>& headers = family_of(header.area).headers;
  ListedSize sum;
  for (const Entry& entry : tables) {
    if (entry.area != header.area || !entry.is_cleaned) continue;
    const std::string_view name = facts_.data.names[entry.size->table];
    const auto takes_it = [&](const HeaderTable& other) {
      return facts_.data.has(other.spec.id) && has_match(other.tables, name);
    };
    // Of the headers without tables of their own, the first has the rest.
    const auto has_the_rest = std::find_if(headers.begin(), headers.end(), [&](const HeaderTable& each) {
      return each.tables.empty() && facts_.data.has(each.spec.id);
    });
    const auto owner = std::find_if(headers.begin(), headers.end(), takes_it);
    if (const auto taker = owner != headers.end() ? owner : has_the_rest;
        taker != headers.end() && &*taker == &header)
      sum.add(*entry.size);
  }
  return sum;
}

std::optional<Growth> DatabaseSizes::growth_of(const TableSize& now) const {
  constexpr std::int64_t longest_days = 370;
  const std::vector<TableSize>& past = facts_.data.past_sizes;
  const std::int64_t today = now.day != 0 ? now.day : facts_.data.local(facts_.as_of.latest).day();
  const TableSize* from = nullptr;
  for (auto each = std::partition_point(past.begin(), past.end(),
                                        [&](const TableSize& one) { return one.table < now.table; });
       each != past.end() && each->table == now.table; ++each) {
    const bool is_comparable = each->day < today && each->is_memory == now.is_memory &&
                               (each->size.count > 0) == (now.size.count > 0);
    if (is_comparable && (from == nullptr || today - from->day > longest_days)) from = &*each;
  }
  if (from == nullptr) return now.change;
  return Growth{today - from->day,
                {now.size.count - from->size.count},
                now.rows >= 0 && from->rows >= 0 ? std::optional(now.rows - from->rows) : std::nullopt};
}

}  // namespace basiscope
