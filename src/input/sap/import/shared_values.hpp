#pragma once

#include <cstring>
#include <set>
#include <type_traits>

#include "sap/import/import.hpp"

/// Values that many rows share are decoded and stored once.
namespace basiscope {

/// Notices when a cell differs from the last that it was shown. It must be made anew for each chunk.
class LastCell {
 public:
  bool changes(const RowView& cells, std::size_t column) {
    if (cells.raw(column, column) == last_) [[likely]]
      return false;
    last_ = cells.raw(column, column);
    return true;
  }

 private:
  RawCells last_;
};

/// Decodes a group of columns once per distinct content, since most rows repeat an earlier one. It refers
/// to the rows that it has seen, and so must be cleared for each chunk.
template <class Value>
class CellMemo {
 public:
  CellMemo(const Import& import, const std::vector<std::string_view>& fields) {
    std::set<std::size_t> columns;
    for (const std::string_view field : fields) {
      if (const Column column = import[field]) columns.insert(column.index);
    }
    for (const std::size_t column : columns) {
      if (spans_.empty() || spans_.back().last + 1 != column) spans_.push_back({column, column});
      spans_.back().last = column;
    }
  }

  /// The index in `values` of what `decode` makes of this row. A value may be there more than once.
  template <class Decode>
  std::uint32_t index(FieldReader& row, Decode decode) {
    const RowView& cells = row.cells();
    if (repeating_ && is_like(cells, last_)) return last_;
    std::uint64_t hash = 0;
    for (const Span span : spans_) hash = cells.raw(span.first, span.last).mixed_into(hash);
    std::uint32_t& slot = slots_[hash >> (64 - slot_bits)];
    if ((slot >= count_ || !is_like(cells, slot)) && !add(row, decode, slot)) return 0;
    repeating_ = std::exchange(last_, slot) == slot;
    return slot;
  }

  void clear() {
    texts_.clear();
    values.clear();
    count_ = 0;
    repeating_ = false;
    last_ = none;
  }

  std::vector<Value> values;

 private:
  static constexpr unsigned slot_bits = 12;
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  /// Neighbouring columns, which are compared as one text.
  struct Span {
    std::size_t first;
    std::size_t last;
  };

  bool is_like(const RowView& cells, std::uint32_t known) const {
    const RawCells* text = texts_.data() + known * spans_.size();
    for (const Span span : spans_) {
      if (cells.raw(span.first, span.last) != *text++) return false;
    }
    return true;
  }

  template <class Decode>
  [[gnu::noinline]] bool add(FieldReader& row, Decode decode, std::uint32_t& slot) {
    const Value value = decode(row);
    if (row.failed()) return false;
    slot = count_++;
    values.push_back(value);
    for (const Span span : spans_) texts_.push_back(row.cells().raw(span.first, span.last));
    return true;
  }

  std::vector<Span> spans_;
  /// For each value, those of its spans.
  std::vector<RawCells> texts_;
  std::uint32_t count_ = 0;
  /// By hash: the index to try, which may be stale.
  std::array<std::uint32_t, std::size_t{1} << slot_bits> slots_{};
  std::uint32_t last_ = none;
  bool repeating_ = false;
};

/// Adds the values of one file to a list of the snapshot, each once.
template <class Value>
class DistinctList {
 public:
  explicit DistinctList(std::vector<Value>& values) : values_(values), first_(values.size()) {}

  /// Adds a chunk's values, and returns the index that each has in the list.
  std::vector<std::uint32_t> adopt(std::vector<Value>& part, const std::vector<Name>& adopted) {
    std::vector<std::uint32_t> indexes;
    indexes.reserve(part.size());
    for (Value& value : part) {
      rename(value, adopted);
      indexes.push_back(static_cast<std::uint32_t>(first_ + index_of(known_.intern(bytes_of(value))) - 1));
      if (indexes.back() == values_.size()) values_.push_back(value);
    }
    return indexes;
  }

 private:
  static_assert(std::has_unique_object_representations_v<Value>);
  static std::string_view bytes_of(const Value& value) {
    return {reinterpret_cast<const char*>(&value), sizeof(value)};
  }

  std::vector<Value>& values_;
  std::size_t first_;
  Names known_;
};

/// As `import_records`, for a large table. `begin` makes a record of just the `shared_fields`, and is called
/// once for each combination of their values. `complete` fills a copy of that from the other cells, and
/// returns whether it is needed.
template <class Record, class Begin, class Complete>
PumpResult import_many(const Import& import, std::vector<Record>& records,
                       const std::vector<std::string_view>& shared_fields, Begin begin, Complete complete) {
  const std::size_t before = records.size();
  return pump(import.table, import.options.threads, [&] {
    const auto decode = [&, memo = CellMemo<Record>(import, shared_fields)](
                            Chunk& chunk, Names& names, std::vector<Record>& part) mutable {
      memo.clear();
      for_each_row(import, chunk, names, [&](FieldReader& row) {
        const std::uint32_t known = memo.index(row, std::cref(begin));
        if (row.failed()) return;
        if (!complete(row, part.emplace_back(memo.values[known])) || row.failed()) part.pop_back();
      });
    };
    return std::make_unique<RecordWorker<Record, std::remove_const_t<decltype(decode)>>>(import, records,
                                                                                         before, decode);
  });
}

}  // namespace basiscope
