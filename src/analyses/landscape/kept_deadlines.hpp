#pragma once

#include "landscape/period_case.hpp"

namespace basiscope {

/// How one job or process chain has kept its deadline in a period.
struct KeptDeadline {
  struct Miss {
    UtcTime deadline;
    /// When that run or a later one finished. Unknown if none has.
    UtcTime done;
    /// The job itself, or the one that it waited for in vain.
    std::string cause;
  };

  std::string job;
  JobDuty duty;
  /// The days on which it was due by its calendar, and which the history covers.
  std::int64_t days = 0;
  std::vector<Miss> misses;
};

/// Those that were due at least once.
std::vector<KeptDeadline> kept_deadlines(const PeriodCase& system);

}  // namespace basiscope
