#pragma once

#include "traffic/flows.hpp"

namespace basiscope {

/// The rows that a flow would usually have had between its last row and `end`: the most that one of three
/// earlier weeks had in that time. 0 unless it has a habit of traffic at those hours of those weekdays.
/// Traffic may come `grace` earlier or later than usual. A flow that rests on Sundays is not expected on the
/// `holidays` either, which are days since 1970.
///
/// Each sign of a habit needs a fixed number of earlier days, so a shorter export never shows more habits.
std::int64_t rows_missed(FlowSlots slots, UtcTime end, Seconds grace, const Zone& zone,
                         const std::set<std::int64_t>& holidays);

/// The export begins at `start`, too late to prove a habit, but each of its days had traffic at hours at
/// which the flow is now silent.
bool may_have_stopped(FlowSlots slots, UtcTime start, UtcTime end, Seconds grace, const Zone& zone,
                      const std::set<std::int64_t>& holidays);

}  // namespace basiscope
