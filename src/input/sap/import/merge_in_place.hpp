#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace basiscope {

/// For an `order` that goes by `id` first, which is mostly a hash: a radix sort in place on its two highest
/// bytes.
template <class Record, class Order>
void sort_by_hash(std::span<Record> records, Order order, unsigned shift = 56) {
  if (std::is_sorted(records.begin(), records.end(), order)) return;
  if (shift < 48 || records.size() < 256) return std::sort(records.begin(), records.end(), order);
  const auto byte_of = [shift](const Record& record) { return record.id >> shift & 0xFFU; };
  std::array<std::size_t, 256> ends{};
  for (const Record& record : records) ++ends[byte_of(record)];
  std::array<std::size_t, 256> next{};
  for (std::size_t byte = 1; byte < ends.size(); ++byte) ends[byte] += next[byte] = ends[byte - 1];
  for (std::size_t byte = 0; byte < ends.size(); ++byte) {
    while (next[byte] < ends[byte]) {
      Record& record = records[next[byte]];
      const std::size_t place = next[byte_of(record)]++;
      __builtin_prefetch(&records[std::min(place + 2, records.size() - 1)]);
      std::swap(record, records[place]);
    }
    const std::size_t first = byte == 0 ? 0 : ends[byte - 1];
    sort_by_hash(records.subspan(first, ends[byte] - first), order, shift - 8);
  }
}

/// Sorts in place, since these lists can take most of the memory. Of neighbours that are `same`, keeps the
/// one that `is_later`. Returns how many were dropped.
template <class Record, class Order, class Same, class Later>
std::int64_t merge_in_place(std::vector<Record>& records, Order order, Same same, Later is_later) {
  if (!std::is_sorted(records.begin(), records.end(), order))
    std::sort(records.begin(), records.end(), order);
  std::size_t kept = 0;
  for (const Record& record : records) {
    if (kept == 0 || !same(records[kept - 1], record)) {
      records[kept++] = record;
    } else if (is_later(record, records[kept - 1])) {
      records[kept - 1] = record;
    }
  }
  const auto dropped = static_cast<std::int64_t>(records.size() - kept);
  records.resize(kept);
  return dropped;
}

/// Sorts by `key`. Of the records that share a key and have a full one, keeps that with the highest
/// `recency`, and of equals the one read last.
template <class Record, class Key, class HasKey, class Recency>
std::int64_t keep_newest(std::vector<Record>& records, Key key, HasKey has_key, Recency recency) {
  const auto order = [&](const Record& a, const Record& b) {
    return std::pair(key(a), recency(a)) < std::pair(key(b), recency(b));
  };
  if (!std::is_sorted(records.begin(), records.end(), order))
    std::stable_sort(records.begin(), records.end(), order);
  return merge_in_place(
      records, order,
      [&](const Record& a, const Record& b) { return has_key(a) && has_key(b) && key(a) == key(b); },
      [](const Record& /*later*/, const Record& /*earlier*/) { return true; });
}

}  // namespace basiscope
