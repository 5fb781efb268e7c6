#pragma once

#include "facts/facts.hpp"
#include "facts/table_sizes.hpp"

namespace basiscope {

inline constexpr double days_of_a_month = 30.44;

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
  /// What `size_of` is of: memory if no list gives a size on disk.
  Space space = Space::memory;
  /// Of all tables: what is loaded, and what they take fully loaded.
  Memory memory;
  Memory full_memory;
  bool has_full_memory = false;
  /// Some of that `memory` is a fully loaded size, since its list does not say what is loaded.
  bool has_bound_memory = false;

  bool has_memory() const { return full_memory.count > 0; }

  /// Sizes on disk and in memory are never added up, so beside the former the latter count as 0.
  Bytes size_of(const Entry& entry) const {
    return entry.size->is_memory == (space == Space::memory) ? entry.size->size : Bytes();
  }
  /// What the objects of a header table take.
  ListedSize size_of(const HeaderTable& header) const;
  /// Since the oldest size of the same kind in the last year, else as a list of growth gives it.
  std::optional<Growth> growth_of(const TableSize& now) const;

 private:
  const Facts& facts_;
};

}  // namespace basiscope
