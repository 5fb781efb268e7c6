#pragma once

#include "changes/stored.hpp"
#include "jobs/case.hpp"
#include "landscape/covered_time.hpp"

namespace basiscope {

/// One system of a history, and the period that is asked about.
struct PeriodCase {
  const JudgedSystem& judged;
  /// All of its jobs.
  const JobCase& jobs;
  /// Both ends belong to it.
  Interval period;
  CoveredTime covered{judged.store, judged.system};

  bool has(UtcTime time) const { return time >= period.from && time <= period.to; }
};

}  // namespace basiscope
