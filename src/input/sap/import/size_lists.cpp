#include "sap/import/size_lists.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "read/furniture.hpp"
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

/// A query may put the schema before the name, and HANA's statements put the partition after it.
Name plain_name(FieldReader& row, const Column& column) {
  if (row.text(column) == "any")
    row.reject(column, say("the statement has added up all tables"), say("Add TABLE to its AGGREGATE_BY."));
  std::string name = row.code_text(column);
  if (name.ends_with(')')) name.resize(std::min(name.size(), name.rfind(" (")));
  std::erase(name, '"');
  return row.intern(std::string_view(name).substr(name.rfind('.') + 1));
}

/// Dates the rows of a list that has several days. Of a day's samples of one thing, only the last counts.
class Samples {
 public:
  Samples(const Import& in, const Column& table) : time_(in["SAMPLE_TIME"]), keys_{table, in["OWNER"]} {}

  /// To be called last for each row, in their order.
  void date(FieldReader& row, TableSize& size) {
    const LocalTime own = row.local(time_, {}).time;
    if (row.failed()) return;
    // A pivot table writes each day only once.
    const LocalTime time = own || times_.empty() ? own : times_.back().first;
    size.day = static_cast<std::int32_t>(time.day());
    latest = std::max(latest, time);
    if (!time_) return;
    std::string key = std::to_string(size.day);
    for (const Column& column : keys_) key.append("|").append(row.text(column));
    LocalTime& last = last_of_day_[key];
    last = std::max(last, time);
    times_.emplace_back(time, &last);
  }

  /// Whether the record that was dated as the `nth` has a later sample on its day.
  bool is_outdated(std::size_t nth) const {
    // The hosts of one database take their samples within minutes.
    constexpr Seconds one_sample = 10 * one_minute;
    return nth < times_.size() && *times_[nth].second - times_[nth].first > one_sample;
  }

  LocalTime latest;

 private:
  Column time_;
  std::array<Column, 2> keys_;
  std::map<std::string, LocalTime> last_of_day_;
  std::vector<std::pair<LocalTime, const LocalTime*>> times_;
};

/// Whether the last row is the sum of all others, and not named like a table of SAP.
bool ends_in_a_total(const std::vector<TableSize>& sizes, const Names& names) {
  constexpr double rounding = 1e-4;
  if (sizes.size() < 4 || sizes.back().size.count == 0) return false;
  double others = 0;
  for (const TableSize& each : std::span(sizes).first(sizes.size() - 1))
    others += static_cast<double>(each.size.count);
  return std::abs(others / static_cast<double>(sizes.back().size.count) - 1) < rounding &&
         !FamilyFinder({}).find(names[sizes.back().table]);
}

/// What HANA_Tables_TopGrowingTables adds to the sizes at the end of its period.
class GrowthColumns {
 public:
  explicit GrowthColumns(const Import& in) : in_(in), size_(in, {{"SIZE_BEGIN_MB", 0x1p20}}) {}

  void add(FieldReader& row, TableSize& size) {
    if (!begin_) return;
    if (const std::string layer = row.code_text(layer_);
        !layer.empty() && layers_.insert(layer).second && layers_.size() > 1)
      throw Failure({.column = layer_.label,
                     .cause = say("it has sizes of several kinds, which must not be added up: {layers}",
                                  listed(layers_)),
                     .remedy = say("Give each of them a file of its own.")});
    if (row.code_text(layer_).ends_with("MEM")) {
      size.memory = {size.size.count};
      size.is_memory = true;
      size.has_bound_memory = row.code_text(layer_) == "MAXMEM";
    }
    const LocalTime from = row.local(begin_, {}).time;
    const Seconds period = row.local(end_, {}).time - from;
    if (!from || period <= 0 || (!size_ && !rows_)) return;
    size.change = {std::max<std::int64_t>(1, std::llround(ratio(period, one_day))),
                   {size.size.count - size_.read(row).count}};
    const std::optional<std::int64_t> rows = row.integer(rows_, std::int64_t{1} << 52U);
    if (rows && size.rows >= 0) size.change->rows = size.rows - *rows;
    if (rows > 0 && size.rows >= rows)
      size.weekly_growth = ratio(size.rows - *rows, *rows) * ratio(one_week, period);
  }

 private:
  const Import& in_;
  SizeColumns size_;
  Column begin_ = in_["BEGIN_TIME"];
  Column end_ = in_["SAMPLE_TIME"];
  Column rows_ = in_["RECORDS_BEGIN"];
  Column layer_ = in_["SPACE_LAYER"];
  std::set<std::string> layers_;
};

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
  GrowthColumns period(in);
  Samples samples(in, table);
  std::vector<TableSize> sizes;
  PumpResult result = import_in_order(
      in, sizes,
      [&, type = in["SEGMENT_TYPE"], rows = in["RECORD_COUNT"], parts = in["PARTS"],
       growth = in["WEEKLY_GROWTH"], load_unit = in["LOAD_UNIT"]](FieldReader& row, std::int64_t /*line*/) {
        row.required(table);
        if (disk || memory) row.required((disk ? disk : memory).first());
        // Db2 and PostgreSQL say so of a table without statistics.
        const bool is_uncounted = read_integer(row.text(rows), DecimalMark::unknown) == -1;
        // The fully loaded size is only an estimate, and a row without one is still of use.
        const bool is_unestimated = full && row.text(full.first()).starts_with('-');
        const std::optional<double> percent = read_decimal(
            row.text(growth), contains(row.text(growth), ",") ? DecimalMark::comma : DecimalMark::point);
        TableSize size{.table = plain_name(row, table),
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
        period.add(row, size);
        samples.date(row, size);
        return std::optional(size);
      });
  if (ends_in_a_total(sizes, in.snapshot.names)) {
    sizes.pop_back();
    --result.tally.used;
    result.tally.skip(skipped_total);
  }
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (!samples.is_outdated(i)) in.snapshot.table_sizes.push_back(sizes[i]);
  }
  in.notes.last_sample = samples.latest;
  return result;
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

}  // namespace basiscope
