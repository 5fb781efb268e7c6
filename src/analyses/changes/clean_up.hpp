#pragma once

#include <map>

#include "history/observations.hpp"
#include "report/bounds.hpp"

namespace basiscope {

/// The two times at which an area is compared. `before` is unknown if it had not been added by then.
struct AreaStates {
  std::string area;
  UtcTime before;
  UtcTime after;

  /// That of its first state.
  UtcTime first;

  bool are_two() const { return before && before != after; }
};

/// For each area, its latest state at each of the two times.
std::vector<AreaStates> states_at(const HistoryStore& store, const StoredSystem& system, UtcTime from,
                                  UtcTime to);

/// The rows of one class, by their day.
using DayStocks = std::map<std::string, DayStock>;

/// By class.
std::map<std::string, DayStocks> stock_at(const HistoryStore& store, const StoredSystem& system,
                                          const std::string& area, UtcTime as_of);

struct Freed {
  std::int64_t rows = 0;
  StoredSize size;
  /// The sizes are shares of tables whose exports were not whole.
  bool is_bound = false;

  Freed& operator+=(const Freed& other);
  /// These are empty where nothing of the kind is known to be freed.
  Value bytes() const { return shown(size.bytes); }
  Value disk() const { return shown(size.disk.bytes()); }
  Value memory() const { return shown(size.memory.bytes()); }
  /// "3 rows, estimated at 1 GB in memory and 2 GB on disk".
  Message message() const;

 private:
  Value shown(Bytes part) const { return when(part.count > 0, at_most(is_bound, part)); }
};

/// How many of a day's removable rows are gone. Rows are told apart by their day alone, so of a day that has
/// fewer rows, but more blocked ones, only the fewer count.
std::int64_t removable_gone(const DayStock& was, const DayStock& is);

/// The rows that `after` lacks, and the size of the removable ones among them.
Freed gone_between(const DayStocks& before, DayStocks& after);

/// The rows of an area that an export had, and a later whole one lacks, over the states from `before` to
/// `after`. Nothing without such a later one.
std::optional<Freed> freed_between(const HistoryStore& store, const StoredSystem& system,
                                   const AreaStates& area);

}  // namespace basiscope
