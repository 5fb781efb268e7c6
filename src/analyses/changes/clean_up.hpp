#pragma once

#include <map>

#include "history/store.hpp"
#include "report/report.hpp"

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

/// The table `clean_up`: for each class, the rows that have gone, and how much of a promise that keeps.
void add_clean_up(const HistoryStore& store, const StoredSystem& system, const std::vector<AreaStates>& areas,
                  const std::map<std::string, std::int64_t>& keep, Report& report);

struct Freed {
  std::int64_t rows = 0;
  Bytes bytes;
  /// The sizes are shares of tables whose exports were not whole.
  bool is_bound = false;
};

/// The rows of an area that an export had, and a later whole one lacks, over the states from `before` to
/// `after`. Nothing without such a later one.
std::optional<Freed> freed_between(const HistoryStore& store, const StoredSystem& system,
                                   const AreaStates& area);

}  // namespace basiscope
