#pragma once

#include <vector>

#include "sap/snapshot.hpp"
#include "schedule/interval.hpp"

namespace basiscope {

/// The times of a quarter of an hour or more in which no job at all has started, in order.
std::vector<Interval> find_silences(const Snapshot& data);

}  // namespace basiscope
