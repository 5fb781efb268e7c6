#pragma once

#include <functional>

#include "sap/snapshot.hpp"

namespace basiscope {

/// The asynchronous messages of PI's performance data, per day. Only those are stored.
struct TrafficRate {
  double messages = 0;
  double bytes = 0;
  /// The least time that the data of a component covers. 0 if no row says which time it is for.
  Seconds covered = 0;
};

using TrafficTest = std::function<bool(const Traffic&)>;

/// Of the rows that are `in_period` and `selected`. The time covered is that of all rows in the period.
TrafficRate traffic_rate(const Snapshot& data, const TrafficTest& in_period, const TrafficTest& selected);

}  // namespace basiscope
