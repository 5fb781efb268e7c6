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
};

/// The table `clean_up`: for each class, the rows that have gone, and how much of a promise that keeps.
void add_clean_up(const HistoryStore& store, const StoredSystem& system, const std::vector<AreaStates>& areas,
                  const std::map<std::string, std::int64_t>& keep, Report& report);

/// The rows of an area that have gone from one whole export to the next, summed over the states from `before`
/// to `after`, and their size.
std::pair<std::int64_t, Bytes> freed_between(const HistoryStore& store, const StoredSystem& system,
                                             const AreaStates& area);

}  // namespace basiscope
