#pragma once

#include "schedule/timetable.hpp"
#include "schedule/work.hpp"

namespace basiscope {

inline constexpr Threshold overdue_minutes{
    "overdue_minutes", 30, 0, 100'000, say("A released job is overdue this long after its planned start")};

/// Runs that were due one after the other, and did not come.
struct MissedSlots {
  /// The run before them, and the one after them or the end of what is known.
  UtcTime after;
  UtcTime before;
  std::int64_t count = 0;
  /// No later run exists or is planned.
  bool open_ended = false;
  /// The first and last of them.
  Interval slots;
};

/// What a piece of work lacks, compared with its timetable.
struct Absence {
  const JobRun* last_run = nullptr;
  UtcTime first_slot;
  Habit habit;
  std::vector<MissedSlots> gaps;
  /// The export shows that SAP will not start it again. Its last gap is then open, and may have no slots yet.
  bool lacks_successor = false;
  /// Its next run, if that is suspended or only scheduled.
  const JobRun* held_run = nullptr;
  /// A run is released, but the export does not say for when.
  bool has_undated_successor = false;
  /// The times of the last day at which it did not run, and that only a holiday or a doubt excuses.
  std::vector<Due> excused;
};

/// `known_until` is the time up to which all its runs are known. The predecessor answers for a successor that
/// it has not started.
Absence find_absence(const Work& work, UtcTime known_until, const Facts& facts, WorkFinder& others);

/// Its timetable, by the runs since clean-up has left them all. It must have a period, and outlive the
/// result.
Timetable timetable_of(const Work& work, const Facts& facts);

}  // namespace basiscope
