#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace basiscope {

/// The keys of a simulated table, in order and numbered from 0. The keys under a prefix are neighbours, so a
/// prefix and a buffer's unit are both a range of numbers. A prefix may be a key itself, one without rows.
struct KeySpace {
  /// By key: the leading fields that it shares with the key before it.
  std::vector<std::uint8_t> shared;
  /// By key, and once more at the end: the table's rows under all keys before it.
  std::vector<double> rows_before{0};
  /// Its fields, separated by "/".
  std::function<std::string(std::uint32_t)> name;

  std::uint32_t size() const { return static_cast<std::uint32_t>(shared.size()); }
  double rows(std::uint32_t first, std::uint32_t end) const { return rows_before[end] - rows_before[first]; }

  void add(int shared_fields, double rows) {
    shared.push_back(static_cast<std::uint8_t>(shared_fields));
    rows_before.push_back(rows_before.back() + rows);
  }

  /// Where each group of keys that share `fields` fields begins, and then `size()`.
  std::vector<std::uint32_t> groups(int fields) const;
};

/// All combinations of so many `values` in each field, with `rows` rows spread evenly over them. With
/// `misses`, the last field has one more value, under which there is no row.
KeySpace regular_keys(std::span<const std::uint32_t> values, double rows, bool misses);

/// Values for each field of a key that has one client and about `rows` rows.
std::vector<std::uint32_t> even_key_values(int fields, bool client_dependent, double rows);

}  // namespace basiscope
