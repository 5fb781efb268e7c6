#pragma once

#include "jobs/check.hpp"
#include "schedule/interval.hpp"

namespace basiscope {

inline constexpr Threshold overdue_minutes{
    "overdue_minutes", 30, 0, 100'000, say("A released job is overdue this long after its planned start")};

/// Slots of a periodic job that have no run.
struct MissedSlots {
  UtcTime after;
  UtcTime before;
  std::int64_t count = 0;
  /// No later run exists or is planned.
  bool open_ended = false;
  /// The first and last of them.
  Interval slots;
};

std::vector<MissedSlots> find_missed_slots(const SeriesCase& job);

/// A series that has missed slots.
struct Absence {
  const JobRun* last_run;
  Habit habit;
  std::vector<MissedSlots> gaps;
};

/// When several jobs miss their runs while nothing else starts, the system was down or the export has a
/// hole. That is said once, and not reported for each job.
struct MissedRuns {
  explicit MissedRuns(const JobCase& jobs);

  struct Silence {
    Interval time;
    std::size_t jobs = 0;
  };
  /// Those times, in order.
  std::vector<Silence> silences;
  /// The gaps that none of them explains.
  std::vector<Absence> absences;
};

}  // namespace basiscope
