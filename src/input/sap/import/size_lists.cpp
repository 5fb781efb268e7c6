#include "sap/import/size_lists.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "sap/family_finder.hpp"
#include "util/number.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// The columns whose sum is a size, in one unit.
class SizeColumns {
 public:
  /// Takes the first of the `choices` that the file has.
  SizeColumns(const Import& in, std::initializer_list<std::pair<std::string_view, double>> choices) {
    for (const auto& [fields, unit] : choices) {
      if (!columns_.empty() || !in[split(fields, ' ').front()]) continue;
      for (const std::string_view field : split(fields, ' '))
        columns_.push_back(unit == 1 ? in[field] : in.columns.amounts(field));
      unit_ = unit;
    }
  }

  explicit operator bool() const { return !columns_.empty(); }
  const Column& first() const { return columns_.front(); }

  Bytes read(FieldReader& row) const {
    constexpr double largest = 0x1p52;
    double bytes = 0;
    for (const Column& column : columns_) {
      // SQL Server writes the unit.
      if (const std::string_view cell = row.text(column);
          unit_ == 0x1p10 && cell.ends_with(" KB") && all_digits(cell.substr(0, cell.size() - 3))) {
        bytes += unit_ * read_decimal(cell.substr(0, cell.size() - 3), DecimalMark::point).value_or(largest);
        continue;
      }
      // Where sizes are whole, 1.200 is not ambiguous.
      const bool is_whole = unit_ == 1 || (column && column.field->type == FieldType::integer &&
                                           read_integer(row.text(column), column.mark));
      bytes += unit_ * (is_whole ? static_cast<double>(row.sum(column, 1, std::llround(largest)))
                                 : row.amount(column));
    }
    if (bytes > largest)
      row.reject(first(), say("the number is out of range"), say("Check the column's unit."));
    return {std::llround(std::min(bytes, largest))};
  }

 private:
  std::vector<Column> columns_;
  double unit_ = 1;
};

/// A query may put the schema before the name.
Name plain_name(FieldReader& row, const Column& column) {
  std::string name = row.code_text(column);
  std::erase(name, '"');
  return row.intern(std::string_view(name).substr(name.rfind('.') + 1));
}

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

/// Leaves one record for each table and list, in that order.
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
              .input = part.input,
              .is_memory = part.is_memory,
              .is_index = true};
    const UtcTime exported = snapshot.inputs[part.input].exported;
    part.day = exported ? static_cast<std::int32_t>(snapshot.local(exported).day()) : 0;
  }
  std::stable_sort(sizes.begin(), sizes.end(), [](const TableSize& a, const TableSize& b) {
    return std::tie(a.table, a.input) < std::tie(b.table, b.input);
  });
  std::vector<TableSize> sums;
  for (const TableSize& part : sizes) {
    if (sums.empty() || sums.back().table != part.table || sums.back().input != part.input) {
      sums.push_back(part);
      continue;
    }
    TableSize& sum = sums.back();
    sum.size += part.size;
    sum.memory += part.memory;
    sum.full_memory += part.full_memory;
    sum.is_paged = sum.is_paged || part.is_paged;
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
/// one of rows alone either.
bool is_later(const TableSize& a, const TableSize& b) {
  return a.day > b.day && (a.size.count > 0 || b.size.count == 0) && (b.is_memory || !a.is_memory);
}

/// A list shows an earlier state if later ones have at least half of its tables.
void find_superseded_lists(Snapshot& snapshot) {
  std::map<std::uint16_t, std::int64_t> lead;
  const std::span<const TableSize> sizes = snapshot.table_sizes;
  for (auto first = sizes.begin(), last = first; first != sizes.end(); first = last) {
    last =
        std::find_if(first, sizes.end(), [&](const TableSize& each) { return each.table != first->table; });
    for (const TableSize& one : std::span(first, last))
      lead[one.input] +=
          std::any_of(first, last, [&](const TableSize& other) { return is_later(other, one); }) ? 1 : -1;
  }
  for (const auto& [input, later] : lead) snapshot.inputs[input].is_superseded = later >= 0;
}

/// Of lists that nothing tells apart in time, the largest figures hold. A size on disk beats one in memory.
void combine(TableSize& kept, const TableSize& other) {
  const auto rank = [](const TableSize& each) {
    return std::tuple(each.size.count > 0, !each.is_memory, each.size);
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

PumpResult import_table_sizes(const Import& in) {
  const Column table = in["TABLE_NAME"] ? in["TABLE_NAME"] : in["NAME"];
  const SizeColumns disk(in, {{"BYTES", 1},
                              {"SIZE_KB", 0x1p10},
                              {"SIZE_MB", 0x1p20},
                              {"SIZE_GB", 0x1p30},
                              {"SUM_DISK_GB", 0x1p30},
                              {"DISK_MB", 0x1p20},
                              {"RESERVED", 0x1p10},
                              {"DATA_OBJECT_P_SIZE INDEX_OBJECT_P_SIZE LOB_OBJECT_P_SIZE LONG_OBJECT_P_SIZE "
                               "XML_OBJECT_P_SIZE COL_OBJECT_P_SIZE",
                               0x1p10}});
  const SizeColumns loaded(
      in, {{"MEMORY_SIZE_IN_TOTAL", 1}, {"MEMORY_MB", 0x1p20}, {"MEM_GB", 0x1p30}, {"SUM_MEM_GB", 0x1p30}});
  const SizeColumns full(in, {{"ESTIMATED_MAX_MEMORY_SIZE_IN_TOTAL", 1}, {"MAX_MEM_GB", 0x1p30}});
  const SizeColumns& memory = loaded ? loaded : full;
  const SizeColumns paged(
      in, {{"PAGE_DISK_GB", 0x1p30}, {"MEMORY_SIZE_IN_PAGE_LOADABLE_MAIN", 1}, {"PAGE_MEM_GB", 0x1p30}});
  if (!table)
    throw Failure({.cause = say("this reads as SIZES, but it has no column TABLE_NAME"),
                   .remedy = say("Give its heading in the config: {setting}.",
                                 mapping_setting("SIZES", R"(TABLE_NAME = "...")"))});
  return import_records(
      in, in.snapshot.table_sizes,
      [&, type = in["SEGMENT_TYPE"], rows = in["RECORD_COUNT"], parts = in["PARTS"],
       growth = in["WEEKLY_GROWTH"], load_unit = in["LOAD_UNIT"]](FieldReader& row) {
        row.required(table);
        if (disk || memory) row.required((disk ? disk : memory).first());
        // Db2 and PostgreSQL say so of a table without statistics.
        const bool is_uncounted = read_integer(row.text(rows), DecimalMark::unknown) == -1;
        // The fully loaded size is only an estimate, and a row without one is still of use.
        const bool is_unestimated = full && row.text(full.first()).starts_with('-');
        const std::optional<double> percent = read_decimal(
            row.text(growth), contains(row.text(growth), ",") ? DecimalMark::comma : DecimalMark::point);
        return TableSize{.table = plain_name(row, table),
                         .rows = is_uncounted ? -1 : row.integer(rows, std::int64_t{1} << 52U).value_or(-1),
                         .size = (disk ? disk : memory).read(row),
                         .memory = {memory.read(row).count},
                         .full_memory = {is_unestimated ? 0 : full.read(row).count},
                         .weekly_growth = percent.value_or(-100) / 100,
                         .partitions = row.small(parts),
                         .input = in.input,
                         .is_memory = !disk && memory,
                         .is_index = contains(row.code_text(type), "INDEX"),
                         .is_paged = paged.read(row).count > 0 || row.code_text(load_unit) == "PAGE",
                         .has_bound_memory = !loaded && full};
      });
}

PumpResult import_lob_segments(const Import& in) {
  return import_records(
      in, in.snapshot.lob_segments,
      [table = in["TABLE_NAME"], segment = in["SEGMENT_NAME"], index = in["INDEX_NAME"]](FieldReader& row) {
        row.required(table);
        return LobSegment{plain_name(row, table), plain_name(row, segment), plain_name(row, index)};
      });
}

LocalTime day_in_name(std::string_view path) {
  LocalTime found;
  const std::string name = ' ' + std::string(path.substr(path.find_last_of("/\\") + 1)) + ' ';
  for (std::size_t at = 1; at < name.size(); ++at) {
    for (const std::size_t length : {8U, 10U}) {
      const std::string text = name.substr(at, length);
      const bool is_german = length == 10 && text.size() == 10 && text[2] == '.' && text[5] == '.';
      if (at + length >= name.size() || is_digit(name[at - 1]) || is_digit(name[at + length]) ||
          !text.substr(is_german ? 6 : 0).starts_with("20"))
        continue;
      if (const DateValue date = read_date(text, DateOrder::unknown);
          date.reading == Reading::valid && (length == 10 || all_digits(text)))
        found = LocalTime(date.day * one_day);
    }
  }
  return found;
}

void merge_size_lists(Snapshot& snapshot) {
  add_up_segments(snapshot);
  add_lists_of_indexes(snapshot.table_sizes);
  find_superseded_lists(snapshot);
  std::vector<TableSize> present;
  std::set<std::string> at_odds;
  for (const TableSize& each : snapshot.table_sizes) {
    if (snapshot.inputs[each.input].is_superseded) {
      snapshot.past_sizes.push_back(each);
    } else if (present.empty() || present.back().table != each.table) {
      present.push_back(each);
    } else if (TableSize& kept = present.back(); is_later(each, kept) || is_later(kept, each)) {
      snapshot.past_sizes.push_back(is_later(each, kept) ? std::exchange(kept, each) : each);
    } else {
      if (kept.is_memory == each.is_memory && kept.size != each.size &&
          std::min(kept.size, each.size).count > 0)
        at_odds.insert({snapshot.inputs[kept.input].name, snapshot.inputs[each.input].name});
      combine(kept, each);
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
