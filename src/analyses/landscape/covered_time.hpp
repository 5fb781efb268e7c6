#pragma once

#include "history/store.hpp"
#include "schedule/interval.hpp"

namespace basiscope {

/// The times of which a history has every job run of a system. A system without jobs, such as a PI Java
/// stack, is covered for the day before each of its states. Nothing can be said of other times.
class CoveredTime {
 public:
  CoveredTime(const HistoryStore& store, const StoredSystem& system);

  bool has(Interval time) const;
  /// A whole day, by the system's clock.
  bool has_day(std::int64_t day) const;

 private:
  Zone zone_;
  /// In order, and apart from each other.
  std::vector<Interval> times_;
};

}  // namespace basiscope
