#include "facts/traffic_rate.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace basiscope {

TrafficRate traffic_rate(const Snapshot& data, const TrafficTest& in_period, const TrafficTest& selected) {
  std::set<std::tuple<Name, UtcTime, UtcTime>> intervals;
  std::map<Name, Seconds> covered;
  for (const Traffic& row : data.traffic) {
    if (in_period(row) && row.begin && row.end > row.begin &&
        intervals.emplace(row.component, row.begin, row.end).second)
      covered[row.component] += row.end - row.begin;
  }
  TrafficRate rate;
  for (const Traffic& row : data.traffic) {
    const Seconds time = covered[row.component];
    if (time == 0 || !in_period(row) || !selected(row)) continue;
    rate.covered = rate.covered == 0 ? time : std::min(rate.covered, time);
    if (row.synchronous) continue;
    rate.bytes += row.bytes / Days::of(time).count;
    rate.messages += static_cast<double>(row.messages) / Days::of(time).count;
  }
  return rate;
}

}  // namespace basiscope
