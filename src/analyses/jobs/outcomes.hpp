#pragma once

#include "jobs/check.hpp"

namespace basiscope {

inline constexpr Threshold failing_critical_runs{"failing_critical_runs", 3, 1, 100'000,
                                                 say("So many cancelled runs in a row are critical")};

inline constexpr Threshold failing_recent_days{
    "failing_recent_days", 3, 0, 36'500,
    say("A last failure counts for so many days, and several in a row for twice as long")};

/// The ends of a piece of work, from the latest back.
struct Outcomes {
  static constexpr std::int64_t window = 10;

  /// The latest of those that no later run has made up for, or else of all.
  const JobRun* last_failure = nullptr;
  /// The first of those, and their number.
  const JobRun* streak_start = nullptr;
  std::int64_t streak = 0;
  const JobRun* last_success = nullptr;
  std::int64_t successes_since_failure = 0;
  /// Among the latest `window` runs.
  std::int64_t runs = 0;
  std::int64_t failures = 0;
  std::int64_t episodes = 0;

  /// It fails again and again, though not each time.
  bool is_flaky() const { return episodes >= 3 && successes_since_failure <= 2; }
};

Outcomes latest_outcomes(const WorkCase& job);

/// A failure stays current for a few days. For work that has a period or is critical, it does for two weeks,
/// or until its next run is well overdue.
bool is_failing_now(const WorkCase& job, const Outcomes& outcomes);

}  // namespace basiscope
