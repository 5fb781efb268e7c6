#pragma once

#include <span>

#include "sap/snapshot.hpp"
#include "schedule/interval.hpp"

namespace basiscope {

/// How a job comes to run, as its rows show it. No job's name is looked at.
enum class JobKind {
  /// TBTCO gives it a period.
  periodic,
  /// It keeps its times without saying so: an external scheduler starts it, or it plans its successor.
  regular,
  /// It has run daily at two turns of a month, and not in between.
  month_end,
  /// An event or a predecessor starts it.
  triggered,
  /// Several runs in a row, then none for days.
  burst,
  /// Three or more pieces of work have this name. Each of those has a kind of its own.
  shared,
  ad_hoc
};

/// A time of day at which a job starts.
struct DailyTime {
  Seconds at = 0;
  /// So many runs then come in a row, each `step` after the one before.
  std::int64_t runs = 1;
  Seconds step = 0;
};

struct Habit {
  JobKind kind = JobKind::ad_hoc;
  /// 0 if its runs show none.
  Seconds period = 0;
  /// In order. Only a learned period of whole days has them.
  std::vector<DailyTime> times;
  /// How far from those times a start usually lies, at most.
  Seconds scatter = 0;

  /// The period is not from the PRD fields, but from how the job has run.
  bool is_inferred() const { return kind != JobKind::periodic; }
  /// The shortest time from one start to the next. Runs in a row count as one.
  Seconds spacing() const;
};

/// Older runs than the latest of this number are not worth giving to `learn_habit`.
inline constexpr std::size_t runs_to_learn_from = 300;

/// `runs` are in order, and each reaches from when it was due to when it ended.
Habit learn_habit(std::span<const Interval> runs, const Snapshot& data);

/// The last days of a month and the first of the next, in which books may be closed. By itself, that excuses
/// nothing.
bool is_near_month_end(LocalTime time);

/// From `from` to `to` on the clock, by the shorter way. It is negative if that leads back.
constexpr Seconds clock_shift(Seconds from, Seconds to) {
  return one_day / 2 - ((from - to) % one_day + one_day * 3 / 2) % one_day;
}

}  // namespace basiscope
