#pragma once

#include <functional>

#include "schedule/calendars.hpp"
#include "schedule/habit.hpp"

namespace basiscope {

/// A time at which a piece of work would start by its period, and whether it really does.
struct Due {
  enum class Rest {
    none,
    /// It rests at that time of each week, such as at weekends or outside office hours.
    usual,
    holiday,
    /// Nothing shows whether it runs on such a day.
    unseen
  };

  UtcTime time;
  Rest rest = Rest::none;
  HolidaySource source = HolidaySource::none;
};

/// When a piece of work is due: by SAP's rules if TBTCO gives it a period, and else by its habit. On which
/// days and hours it rests is taken from its calendar, and from what it did in most other weeks.
class Timetable {
 public:
  /// `slots` are the times at which it was due and ran, in order. `habit` must have a period.
  Timetable(const Habit& habit, const JobDefinition& definition, std::vector<UtcTime> slots,
            const Facts& facts);

  /// SAP has released a later run, whose time the export does not give.
  void note_undated_successor() { has_undated_successor_ = true; }

  /// Visits each time after the run that was due at `after` and had `rule`, up to `until`.
  void for_each(UtcTime after, DateRule rule, UtcTime until,
                const std::function<void(const Due&)>& visit) const;

  /// Whether it rests at any time that its period gives.
  Due at(UtcTime time) const;

 private:
  struct Tally {
    int ran = 0;
    int rested = 0;
  };

  void by_dates(LocalTime after, DateRule rule, UtcTime until,
                const std::function<void(const Due&)>& visit) const;
  void by_times(UtcTime after, UtcTime until, const std::function<void(const Due&)>& visit) const;
  Due::Rest by_habit(UtcTime time) const;
  void count(LocalTime time, Tally& tally) const;

  const Habit& habit_;
  const JobDefinition& definition_;
  std::vector<UtcTime> slots_;
  const Facts& facts_;
  const Snapshot& data_;
  const Calendars& calendars_;
  /// It has a calendar or rests at weekends, and has not run on a holiday.
  bool keeps_holidays_ = false;
  /// TBTCO gives it a period and no calendar, and so says that it runs on every day.
  bool is_strict_ = false;
  /// It has had no gap for a week or more.
  bool never_rests_ = false;
  bool has_undated_successor_ = false;
};

}  // namespace basiscope
