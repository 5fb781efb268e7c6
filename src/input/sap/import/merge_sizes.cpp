#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <utility>

#include "sap/family_finder.hpp"
#include "sap/import/size_lists.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// Says which table a segment belongs to.
class SegmentOwners {
 public:
  explicit SegmentOwners(Snapshot& data) : names_(data.names) {
    for (const LobSegment& lob : data.lob_segments) {
      lobs_[lob.segment] = lobs_[lob.index] = lob.table;
      if (const std::string segment(names_[lob.segment]); segment.starts_with("SYS_LOB"))
        lobs_[names_.intern("SYS_IL" + segment.substr(7))] = lob.table;
    }
    for (const TableSize& each : data.table_sizes) {
      if (!each.is_index && names_[each.table].find_first_of("~^") == std::string_view::npos)
        tables_.emplace_back(names_[each.table]);
    }
    std::sort(tables_.begin(), tables_.end());
  }

  /// Its own name if it is a table, or its table is not known.
  Name of(const TableSize& segment) {
    constexpr std::size_t padded = 10;
    constexpr std::size_t longest_id = 3;
    constexpr std::size_t may_be_cut = 12;
    if (const auto lob = lobs_.find(segment.table); lob != lobs_.end()) return lob->second;
    const std::string name(names_[segment.table]);
    if (const std::size_t mark = name.find_first_of("~^"); mark != std::string::npos && mark > 0) {
      const std::string start = name.substr(0, mark);
      const auto longer = std::lower_bound(tables_.begin(), tables_.end(), start);
      return names_.intern(
          mark >= may_be_cut && longer != tables_.end() && longer->starts_with(start) ? *longer : start);
    }
    if (name.size() <= padded || name.size() > padded + longest_id || is_lob_segment(name))
      return segment.table;
    const std::string start = name.substr(0, name.find_last_not_of('_', padded - 1) + 1);
    const bool is_known = std::binary_search(tables_.begin(), tables_.end(), start) || families_.find(start);
    const bool is_old_index =
        segment.is_index ? is_known || start.size() < padded : is_known && start.size() < padded - 1;
    return is_old_index ? names_.intern(start) : segment.table;
  }

 private:
  Names& names_;
  std::unordered_map<Name, Name> lobs_;
  std::vector<std::string> tables_;
  FamilyFinder families_{{}};
};

/// Leaves one record for each table, list and day, in that order.
void add_up_segments(Snapshot& snapshot) {
  std::vector<TableSize>& sizes = snapshot.table_sizes;
  SegmentOwners owners(snapshot);
  for (TableSize& part : sizes) {
    const Name table = owners.of(part);
    if (table != part.table)
      part = {.table = table,
              .size = part.size,
              .memory = part.memory,
              .full_memory = part.full_memory,
              .day = part.day,
              .input = part.input,
              .is_memory = part.is_memory,
              .is_index = true};
    const UtcTime exported = snapshot.inputs[part.input].exported;
    if (part.day == 0 && exported) part.day = static_cast<std::int32_t>(snapshot.local(exported).day());
  }
  std::stable_sort(sizes.begin(), sizes.end(), [](const TableSize& a, const TableSize& b) {
    return std::tie(a.table, a.input, a.day) < std::tie(b.table, b.input, b.day);
  });
  std::vector<TableSize> sums;
  for (const TableSize& part : sizes) {
    if (sums.empty() || sums.back().table != part.table || sums.back().input != part.input ||
        sums.back().day != part.day) {
      sums.push_back(part);
      continue;
    }
    TableSize& sum = sums.back();
    sum.size += part.size;
    sum.memory += part.memory;
    sum.full_memory += part.full_memory;
    sum.is_paged = sum.is_paged || part.is_paged;
    if (sum.change && part.change) {
      sum.change->bytes += part.change->bytes;
      if (sum.change->rows) *sum.change->rows += part.change->rows.value_or(0);
      sum.weekly_growth = std::max(sum.weekly_growth, part.weekly_growth);
    }
    sum.is_index = sum.is_index && part.is_index;
    if (sum.rows >= 0 && part.rows >= 0)
      sum.largest_part =
          std::max({sum.largest_part > 0 ? sum.largest_part : sum.rows / std::max(1, sum.partitions),
                    part.rows / std::max(1, part.partitions)});
    if (part.rows >= 0) sum.rows = std::max<std::int64_t>(sum.rows, 0) + part.rows;
  }
  sizes = std::move(sums);
}

/// A list of nothing but indexes and LOBs is no other state of their tables, and adds to the list of its day
/// that has those.
void add_lists_of_indexes(std::vector<TableSize>& sizes) {
  std::set<std::uint16_t> with_tables;
  for (const TableSize& each : sizes) {
    if (!each.is_index) with_tables.insert(each.input);
  }
  for (auto first = sizes.begin(), last = first; first != sizes.end(); first = last) {
    last =
        std::find_if(first, sizes.end(), [&](const TableSize& each) { return each.table != first->table; });
    for (TableSize& index : std::span(first, last)) {
      const auto fit = [&](const TableSize& each) {
        return std::tuple(with_tables.contains(each.input), each.day == index.day, each.day);
      };
      TableSize& table = *std::max_element(
          first, last, [&](const TableSize& a, const TableSize& b) { return fit(a) < fit(b); });
      if (with_tables.contains(index.input) || !with_tables.contains(table.input)) continue;
      table.size += std::exchange(index.size, {});
    }
  }
  std::erase_if(sizes, [&](const TableSize& each) {
    return !with_tables.contains(each.input) && each.size.count == 0;
  });
}

/// A list without a date gives way to any that has one. One of memory does not replace one of the disk, nor
/// one of rows alone either. A list of growth lacks the large tables that do not grow, so it replaces only
/// its like.
bool is_later(const TableSize& a, const TableSize& b) {
  return a.day > b.day && (!a.change || b.change) && (a.size.count > 0 || b.size.count == 0) &&
         (b.is_memory || !a.is_memory);
}

/// The file, and the day of its rows.
using ListOfADay = std::pair<std::uint16_t, std::int32_t>;

/// A list shows an earlier state if later ones have at least half of its tables.
std::set<ListOfADay> find_superseded_lists(Snapshot& snapshot) {
  std::map<ListOfADay, std::int64_t> lead;
  const std::span<const TableSize> sizes = snapshot.table_sizes;
  for (auto first = sizes.begin(), last = first; first != sizes.end(); first = last) {
    last =
        std::find_if(first, sizes.end(), [&](const TableSize& each) { return each.table != first->table; });
    for (const TableSize& one : std::span(first, last))
      lead[{one.input, one.day}] +=
          std::any_of(first, last, [&](const TableSize& other) { return is_later(other, one); }) ? 1 : -1;
  }
  std::set<ListOfADay> superseded;
  for (const auto& [list, later] : lead) {
    // The last day of a file comes last.
    snapshot.inputs[list.first].is_superseded = later >= 0;
    if (later >= 0) superseded.insert(list);
  }
  return superseded;
}

bool is_of_growth(const TableSize& size, const Snapshot& data) {
  return data.inputs[size.input].fields.contains("BEGIN_TIME");
}

/// Of lists that nothing tells apart in time, the largest figures hold. A size on disk beats one in memory.
void combine(TableSize& kept, const TableSize& other, const Snapshot& data) {
  const auto rank = [&](const TableSize& each) {
    return std::tuple(each.size.count > 0, !each.is_memory, !is_of_growth(each, data), each.size);
  };
  TableSize both = rank(other) > rank(kept) ? other : kept;
  both.rows = std::max(kept.rows, other.rows);
  if (const TableSize& dated = kept.day != 0 ? kept : other;
      (kept.day == 0) != (other.day == 0) && dated.rows >= 0)
    both.rows = dated.rows;
  const auto memory_rank = [](const TableSize& each) {
    return std::tuple(each.memory.count > 0, !each.has_bound_memory, each.day != 0, each.memory);
  };
  const TableSize& loaded = memory_rank(other) > memory_rank(kept) ? other : kept;
  both.memory = loaded.memory;
  both.has_bound_memory = loaded.has_bound_memory;
  both.full_memory = std::max(kept.full_memory, other.full_memory);
  both.is_paged = kept.is_paged || other.is_paged;
  for (const TableSize* each : std::array<const TableSize*, 2>{&kept, &other}) {
    const bool is_alike =
        each->is_memory == both.is_memory && (each->size.count > 0) == (both.size.count > 0);
    if (each->change && is_alike) both.change = each->change;
  }
  both.largest_part = std::max(kept.largest_part, other.largest_part);
  both.partitions = std::max(kept.partitions, other.partitions);
  both.weekly_growth = std::max(kept.weekly_growth, other.weekly_growth);
  kept = both;
}

/// Sizes without a date are no earlier state, from which growth could be measured.
void drop_undated_past_sizes(Snapshot& snapshot) {
  std::set<std::uint16_t> lists;
  for (const TableSize& each : snapshot.past_sizes) {
    if (each.day == 0) lists.insert(each.input);
  }
  std::erase_if(snapshot.past_sizes, [](const TableSize& each) { return each.day == 0; });
  for (const std::uint16_t list : lists) {
    snapshot.warnings.push_back(
        {.file = snapshot.inputs[list].name,
         .cause =
             snapshot.inputs[list].is_superseded
                 ? say("this size list has no date, so a dated one counts in its place")
                 : say("this size list has no date, so it counts only for tables that the dated ones lack"),
         .remedy = say("Put its date into its name, as in sizes-2026-03-12.csv.")});
  }
}

}  // namespace

void merge_size_lists(Snapshot& snapshot) {
  add_up_segments(snapshot);
  add_lists_of_indexes(snapshot.table_sizes);
  const std::set<ListOfADay> superseded = find_superseded_lists(snapshot);
  std::vector<TableSize> present;
  std::set<std::string> at_odds;
  for (const TableSize& each : snapshot.table_sizes) {
    if (superseded.contains({each.input, each.day})) {
      snapshot.past_sizes.push_back(each);
    } else if (present.empty() || present.back().table != each.table) {
      present.push_back(each);
    } else if (TableSize& kept = present.back(); is_later(each, kept) || is_later(kept, each)) {
      snapshot.past_sizes.push_back(is_later(each, kept) ? std::exchange(kept, each) : each);
    } else {
      if (kept.is_memory == each.is_memory && kept.size != each.size && !kept.change && !each.change &&
          std::min(kept.size, each.size).count > 0)
        at_odds.insert({snapshot.inputs[kept.input].name, snapshot.inputs[each.input].name});
      combine(kept, each, snapshot);
    }
  }
  snapshot.table_sizes = std::move(present);
  drop_undated_past_sizes(snapshot);
  std::stable_sort(snapshot.past_sizes.begin(), snapshot.past_sizes.end(),
                   [](const TableSize& a, const TableSize& b) {
                     return std::tie(a.table, a.day) < std::tie(b.table, b.day);
                   });
  if (!at_odds.empty()) {
    snapshot.warnings.push_back(
        {.file = listed(at_odds, 3).text(),
         .cause =
             say("these lists give different sizes for a table, and no dates tell them apart, so the larger "
                 "one counts"),
         .remedy = say("To see what grew, put each list's date into its name, as in sizes-2026-03-12.csv.")});
  }
}

}  // namespace basiscope
