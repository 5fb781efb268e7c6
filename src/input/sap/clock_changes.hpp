#pragma once

#include "sap/snapshot.hpp"

/// Where a clock change may lie in the times of a system whose zone is not known. Those times are what the
/// clock showed, so an hour may be missing from them, or be there twice. The candidates are the real changes
/// of Europe, the Americas, the Middle East, Australia and New Zealand. With a known zone, times are UTC and
/// there is no candidate.
namespace basiscope {

/// Whether `time` lies in an hour that may have come twice.
bool may_come_twice(UtcTime time, const Zone& zone);

/// Whether the clock may have been put back after a run started, so that it shows an `end` before its
/// `start`.
bool may_end_before_start(UtcTime start, UtcTime end, const Zone& zone);

/// Such a run's end is kept an hour later than the clock showed, which makes its runtime right. This is the
/// end to compare with the times of other runs.
inline UtcTime end_among_others(const JobRun& run, const Zone& zone) {
  return run.clock_ambiguous && !zone.known() ? std::max(run.start, run.end - one_hour) : run.end;
}

/// The time from `from` to `to`, less an hour that the clock may have skipped. An hour in which jobs started
/// was not skipped.
Seconds least_time_between(UtcTime from, UtcTime to, const Snapshot& data);

/// The same up to the as-of time. If both lie in an hour that came twice, `now` may really be the earlier.
Seconds least_time_until_now(UtcTime from, UtcTime now, const Snapshot& data);

/// A run's delay, less what a skipped hour explains. All jobs of that hour are due at its end, so a short
/// wait of a run that was planned in it, or in the hour after it, does not count either.
Seconds least_delay(const JobRun& run, const Snapshot& data);

}  // namespace basiscope
