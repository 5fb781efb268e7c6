#include "schedule/timetable.hpp"

#include <algorithm>

#include "sap/housekeeping_programs.hpp"
#include "schedule/silence.hpp"

namespace basiscope {
namespace {

using Rest = Due::Rest;
using OnHoliday = DateRule::OnHoliday;

CalendarDate months_later(CalendarDate date, std::int64_t months) {
  months += date.month - 1;
  return {date.year + static_cast<int>(months / 12), static_cast<int>(months % 12) + 1, date.day};
}

/// A day that the month lacks becomes its last.
std::int64_t day_within_month(CalendarDate date) {
  while (!exists(date)) --date.day;
  return day_number(date);
}

/// The `count`th workday from `day` on, forwards or backwards. A calendar without workdays ends the search
/// after a year.
std::int64_t nth_workday(std::int64_t day, int count, Name calendar, const Calendars& calendars) {
  const int step = count < 0 ? -1 : 1;
  for (int tries = 0; tries < 366; ++tries, day += step) {
    if (calendars.is_workday(calendar, day) && (count -= step) == 0) break;
  }
  return day;
}

}  // namespace

Timetable::Timetable(const Habit& habit, const JobDefinition& definition, std::vector<UtcTime> slots,
                     const Facts& facts)
    : habit_(habit),
      definition_(definition),
      slots_(std::move(slots)),
      facts_(facts),
      data_(facts.data),
      calendars_(facts.get<Calendars>()) {
  std::int64_t days = 0;
  std::int64_t at_weekends = 0;
  std::int64_t on_holidays = 0;
  for (auto slot = slots_.begin(); slot != slots_.end(); ++days) {
    const LocalTime time = data_.local(*slot);
    const std::optional<bool> stated = calendars_.is_workday_by_tfacs(definition.calendar, time.day());
    at_weekends += is_weekend(time.day()) ? 1 : 0;
    on_holidays +=
        stated == false || calendars_.holiday(definition.calendar, time.day()) != HolidaySource::none ? 1 : 0;
    slot = std::lower_bound(slot + 1, slots_.end(), *slot + (one_day - time.time_of_day()));
  }
  const OnHoliday rule = definition.date_rule.on_holiday;
  is_strict_ = !habit.is_inferred() && definition.calendar == Name::none && data_.has_job_field("CALENDARID");
  keeps_holidays_ =
      definition.calendar != Name::none
          ? rule != OnHoliday::run && (rule != OnHoliday::unknown || on_holidays * 10 <= days)
          : !is_strict_ && habit.period <= one_day && at_weekends * 10 <= days && on_holidays == 0;
  const auto has_gap = [limit = habit.spacing() * 3 / 2](UtcTime a, UtcTime b) { return b - a > limit; };
  never_rests_ = !slots_.empty() && slots_.back() - slots_.front() >= one_week &&
                 std::adjacent_find(slots_.begin(), slots_.end(), has_gap) == slots_.end();
}

/// A holiday, a hole in the export, or a time beyond its runs shows nothing.
void Timetable::count(LocalTime time, Tally& tally) const {
  const UtcTime moment = data_.zone.to_utc(time);
  const Seconds near = std::min(habit_.spacing(), one_day) / 2;
  if (slots_.empty() || moment + near < slots_.front() || moment - near > slots_.back()) return;
  if (*std::lower_bound(slots_.begin(), slots_.end(), moment - near) <= moment + near) {
    ++tally.ran;
    return;
  }
  // A small export is silent whenever its jobs rest, but not for longer than a long weekend.
  const std::vector<Interval>& silences = facts_.get<find_silences>();
  const auto silence = std::partition_point(silences.begin(), silences.end(),
                                            [&](Interval each) { return each.to <= moment; });
  const bool is_in_hole = silence != silences.end() && silence->from <= moment &&
                          (is_strict_ || silence->to - silence->from > 5 * one_day);
  const bool is_holiday =
      keeps_holidays_ && calendars_.holiday(definition_.calendar, time.day(), true) != HolidaySource::none;
  tally.rested += is_in_hole || is_holiday ? 0 : 1;
}

/// The same time of other weeks decides, if two more of them agree than not. Else that of other days does.
Rest Timetable::by_habit(UtcTime time) const {
  if (never_rests_ || habit_.period >= one_week || (habit_.period > one_day && !habit_.is_inferred()))
    return Rest::none;
  const LocalTime local = data_.local(time);
  const Seconds ahead = slots_.empty() ? 0 : std::max<Seconds>(0, time - slots_.back()) / one_week * one_week;
  Tally weeks;
  for (const int offset : {-1, 1, -2, 2, -3, 3, -4}) {
    count(local - ahead + offset * one_week, weeks);
    if (weeks.ran >= weeks.rested + 2) return Rest::none;
  }
  if (weeks.ran > 0 && weeks.rested == 0) return Rest::none;
  count(local, weeks);
  if (weeks.rested >= weeks.ran + 2) return Rest::usual;

  const bool at_weekend = is_weekend(local.day());
  Tally days;
  for (int offset = -14; offset <= 14; ++offset) {
    const LocalTime other = local - ahead + offset * one_day;
    if (other != local && is_weekend(other.day()) == at_weekend) count(other, days);
  }

  if (days.rested > days.ran && days.rested >= (at_weekend && !is_strict_ ? 1 : 2)) return Rest::usual;
  return at_weekend && days.ran == 0 && !is_strict_ ? Rest::unseen : Rest::none;
}

Due Timetable::at(UtcTime time) const {
  const std::int64_t day = data_.local(time).day();
  const Name calendar = definition_.calendar;
  const std::optional<bool> stated =
      keeps_holidays_ ? calendars_.is_workday_by_tfacs(calendar, day) : std::nullopt;
  if (stated == false && is_weekend(day)) return {time, Rest::usual};
  const Rest rest = stated && habit_.period >= one_day ? Rest::none : by_habit(time);
  if (rest == Rest::usual || !keeps_holidays_) return {time, rest};
  // A job that ran earlier or later on that day did not rest.
  const LocalTime midnight(day * one_day);
  const auto next = std::lower_bound(slots_.begin(), slots_.end(), data_.zone.to_utc(midnight));
  const bool has_resumed = !habit_.is_inferred() &&
                           (next == slots_.end() ? has_undated_successor_ : data_.local(*next).day() > day);
  const HolidaySource source = calendars_.holiday(calendar, day, has_resumed);
  return {time, source != HolidaySource::none ? Rest::holiday : rest, source};
}

/// SAP adds the period to the date that the run had before a calendar or a short month moved it.
void Timetable::by_dates(LocalTime after, DateRule rule, UtcTime until,
                         const std::function<void(const Due&)>& visit) const {
  const Name calendar = definition_.calendar;
  const LocalTime nominal = after - rule.moved_days * one_day;
  CalendarDate first = calendar_date(nominal.day());
  first.day += rule.cut_days;
  const bool by_months = habit_.period % one_month == 0;
  for (std::int64_t count = 1;; ++count) {
    const CalendarDate month = months_later(first, habit_.period / one_month * count);
    LocalTime time = by_months ? LocalTime(day_within_month(month) * one_day + nominal.time_of_day())
                               : nominal + habit_.period * count;
    std::int64_t day = time.day();
    const bool is_moved = keeps_holidays_ && habit_.period > one_day && !calendars_.is_workday(calendar, day);
    if (by_months && rule.workday != 0) {
      day = nth_workday(day_within_month({month.year, month.month, rule.workday > 0 ? 1 : 31}), rule.workday,
                        calendar, calendars_);
    } else if (is_moved && (rule.on_holiday == OnHoliday::before || rule.on_holiday == OnHoliday::after)) {
      day = nth_workday(day, rule.on_holiday == OnHoliday::after ? 1 : -1, calendar, calendars_);
    }
    const bool stays = day == time.day() && rule.workday == 0;
    time = LocalTime(day * one_day + time.time_of_day());
    const UtcTime moment = data_.zone.to_utc(time);
    if (moment > until || time == LocalTime::max()) return;
    if (!stays) {
      visit({moment});
    } else if (is_moved && rule.on_holiday == OnHoliday::unknown) {
      visit({moment, Rest::unseen});
    } else if (is_moved) {
      visit({moment, is_weekend(day) ? Rest::usual : Rest::holiday, calendars_.holiday(calendar, day)});
    } else {
      visit(at(moment));
    }
  }
}

/// The run at `after` stands for the time of day that is nearest to it.
void Timetable::by_times(UtcTime after, UtcTime until, const std::function<void(const Due&)>& visit) const {
  const LocalTime last = data_.local(after);
  const LocalTime own = last + clock_shift(last.time_of_day(), habit_.times.front().at);
  const bool has_one_time = habit_.times.size() == 1;
  for (std::int64_t day = has_one_time ? own.day() + habit_.period / one_day : last.day();;
       day += habit_.period / one_day) {
    for (const DailyTime& each : habit_.times) {
      const LocalTime time(day * one_day + each.at);
      const UtcTime moment = data_.zone.to_utc(time);
      if (moment > until || time == LocalTime::max()) return;
      if (has_one_time || time - last > habit_.spacing() / 2) visit(at(moment));
    }
  }
}

void Timetable::for_each(UtcTime after, DateRule rule, UtcTime until,
                         const std::function<void(const Due&)>& visit) const {
  if (!habit_.times.empty()) return by_times(after, until, visit);
  if (!habit_.is_inferred() || habit_.period >= one_day)
    return by_dates(data_.local(after), rule, until, visit);
  // Whatever starts it counts real minutes, also across a clock change.
  for (UtcTime time = after + habit_.period; time <= until && time != UtcTime::max();
       time = time + habit_.period)
    visit(at(time));
}

}  // namespace basiscope
