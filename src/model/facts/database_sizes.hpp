#pragma once

#include "facts/facts.hpp"

namespace basiscope {

/// How a table has changed since the oldest list of the last year that has it.
struct Growth {
  std::int64_t days = 0;
  Bytes bytes;
  std::optional<std::int64_t> rows;
};

/// The size lists, by family.
class DatabaseSizes {
 public:
  explicit DatabaseSizes(const Facts& facts);

  struct Entry {
    const TableSize* size;
    /// Nothing for a table that no family has.
    std::optional<Area> area;
    bool is_cleaned = false;
  };
  /// In the order of the snapshot's sizes.
  std::vector<Entry> tables;
  /// No list gives a size on disk.
  bool is_memory = true;

  /// Sizes on disk and in memory are never added up, so beside the former the latter count as 0.
  Bytes size_of(const Entry& entry) const {
    return entry.size->is_memory == is_memory ? entry.size->size : Bytes();
  }
  /// What the objects of a header table take.
  Bytes size_of(const HeaderTable& header) const;
  /// Nothing without an earlier size of the same kind.
  std::optional<Growth> growth_of(const TableSize& now) const;

 private:
  const Facts& facts_;
};

}  // namespace basiscope
