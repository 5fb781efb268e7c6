#pragma once

#include "landscape/kept_deadlines.hpp"

namespace basiscope {

/// A time in which something did not work.
struct Incident {
  /// What the morning check would have said. There are several if one cause had several effects.
  std::vector<Finding> effects;
  /// The subject of the finding that stands for all.
  std::string cause;
  UtcTime from;
  /// It is known to have lasted until then.
  UtcTime seen;
  /// It was over by then, which is later than `seen` if only two states show its end. Unknown if it is open.
  UtcTime over;
  /// Job runs show its times.
  bool is_exact = true;
  /// The config accepts its finding, so it is listed and not rated.
  bool is_accepted = false;

  Severity severity() const;
  Seconds least_duration() const { return seen - from; }
};

/// A failure that is not critical is an incident only if it lasts this long.
inline constexpr Seconds shortest_incident = 2 * one_hour;

/// Those of the period, the worst first. Job runs show failures, missed runs, downtimes
/// and missed deadlines, however seldom exports were added. The stored states show the rest, such as
/// interfaces.
std::vector<Incident> incidents_of(const PeriodCase& system, const std::vector<KeptDeadline>& deadlines);

}  // namespace basiscope
