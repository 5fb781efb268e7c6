#pragma once

#include "schedule/work.hpp"

namespace basiscope {

/// One job on the way to the end of a run, beside what is usual for its work.
struct ChainLeg {
  const JobRun* run;
  /// From when it could start: its planned start, or the end of its predecessor.
  UtcTime ready;
  /// The as-of time, while it waits or runs.
  UtcTime start;
  UtcTime end;
  Seconds usual_wait = 0;
  Seconds usual_runtime = 0;

  Seconds extra_wait() const { return start - ready - usual_wait; }
  Seconds extra_runtime() const { return end - start - usual_runtime; }
};

/// Why a run ended later than usual. Its three parts add up, and each is negative where time was gained.
struct LateEnd {
  /// From the first job of its chain to the run itself.
  std::vector<ChainLeg> legs;
  /// The first job was planned or submitted so much later than usual.
  Seconds planning = 0;
  Seconds waiting = 0;
  Seconds runtime = 0;

  Seconds total() const { return planning + waiting + runtime; }
};

/// `run` must be exact and have started. Nothing if no other run of its work has finished.
std::optional<LateEnd> explain_end(const JobRun& run, UtcTime now, const Facts& facts);

}  // namespace basiscope
