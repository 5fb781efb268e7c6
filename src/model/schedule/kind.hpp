#pragma once

#include "schedule/series.hpp"

namespace basiscope {

/// How a job comes to run, as its rows show it. No job's name is looked at.
enum class JobKind {
  /// TBTCO gives it a period.
  periodic,
  /// It runs at even steps without saying so: an external scheduler starts it, or it plans its successor.
  regular,
  /// It runs daily around the turn of a month, and not in between.
  month_end,
  /// An event or a predecessor starts it.
  triggered,
  /// Several runs in a row, then none for days.
  burst,
  /// Many different jobs have this name.
  shared,
  ad_hoc
};

struct Habit {
  JobKind kind = JobKind::ad_hoc;
  /// Only the first three kinds have one.
  Seconds period = 0;

  /// The period is not from the PRD fields, but from how the job has run.
  bool is_inferred() const { return kind != JobKind::periodic; }
};

/// By the latest runs.
Habit habit_of(const Series& series, const Snapshot& data);

/// The last days of a month and the first of the next, in which books are closed.
bool is_near_month_end(LocalTime time);

}  // namespace basiscope
