#pragma once

#include "jobs/check.hpp"

namespace basiscope {

inline constexpr Threshold failing_recent_days{
    "failing_recent_days", 3, 0, 36'500,
    say("A last failure counts for so many days, and several in a row for twice as long")};

/// The ends of a series, from the latest back.
struct Outcomes {
  static constexpr std::int64_t window = 10;

  const JobRun* last_failure = nullptr;
  const JobRun* streak_start = nullptr;
  const JobRun* last_success = nullptr;
  std::int64_t streak = 0;
  std::int64_t successes_since_failure = 0;
  /// Among the latest `window` runs.
  std::int64_t runs = 0;
  std::int64_t failures = 0;
  std::int64_t episodes = 0;

  /// It fails again and again, though not each time.
  bool is_flaky() const { return episodes >= 3 && successes_since_failure <= 2; }
};

Outcomes latest_outcomes(const Series& series);

/// A failure stays current for a few days, and for a periodic job until its next run is well overdue.
bool is_failing_now(const SeriesCase& job, const Outcomes& outcomes);

}  // namespace basiscope
