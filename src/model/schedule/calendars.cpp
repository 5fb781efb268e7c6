#include "schedule/calendars.hpp"

#include <algorithm>

#include "facts/complete_runs.hpp"
#include "schedule/work.hpp"

namespace basiscope {
namespace {

/// Of some jobs, on one day.
struct Attendance {
  std::int64_t worked = 0;
  std::int64_t rested = 0;
  /// Some that rested have a later run, or a later one is planned.
  bool resumed = false;

  /// One in ten may have been started by hand.
  bool all_rested() const { return rested > 0 && worked * 10 <= rested; }
};

/// Who ran on each day from Monday to Friday.
class RollCall {
 public:
  explicit RollCall(const Facts& facts) : now_(facts.data.local(facts.data.last_job_activity)) {
    const Snapshot& data = facts.data;
    const UtcTime from = facts.get<runs_complete_from>();
    for (const JobRuns job_runs : data.jobs) {
      if (job_runs.size() < fewest_days) continue;
      std::map<Name, std::vector<LocalTime>> first_of_days;
      for (const JobRun& run : job_runs) {
        if (run.when() < from || !run.is_exact() || !(run.start || is_pending(run.status))) continue;
        std::vector<LocalTime>& firsts = first_of_days[data.definition(run).calendar];
        const LocalTime slot = data.local(slot_of(run));
        if (firsts.empty() || firsts.back().day() < slot.day()) firsts.push_back(slot);
      }
      for (const auto& [calendar, firsts] : first_of_days) add(calendar, firsts);
    }
  }

  HolidaySource holiday(Name calendar, std::int64_t day, bool has_resumed) const {
    using enum HolidaySource;
    constexpr std::int64_t fewest_jobs = 3;
    const Attendance own = of(calendar, day);
    if (own.worked > 0 && !own.all_rested()) return none;
    if (calendar != Name::none && (has_resumed || own.resumed)) return resumed;
    bool others_worked = false;
    for (const auto& [other, days] : on_workdays_) {
      const Attendance theirs = of(other, day);
      if (other != Name::none && theirs.all_rested() && theirs.resumed) return others_rested;
      others_worked = others_worked || (theirs.worked > 0 && !theirs.all_rested());
    }
    // If daily jobs rested too, then whatever starts them was down.
    const auto daily = every_day_.find(day);
    const bool daily_ran = daily != every_day_.end() && daily->second.rested * 10 < daily->second.worked;
    return own.rested >= fewest_jobs && daily_ran && !others_worked ? others_rested : none;
  }

 private:
  static constexpr std::size_t fewest_days = 3;

  Attendance of(Name calendar, std::int64_t day) const {
    const auto days = on_workdays_.find(calendar);
    return days == on_workdays_.end() || !days->second.contains(day) ? Attendance() : days->second.at(day);
  }

  void add(Name calendar, const std::vector<LocalTime>& firsts) {
    // A job that has rested for longer than this has stopped.
    constexpr int longest_holidays = 3;
    const auto at_weekends =
        std::count_if(firsts.begin(), firsts.end(), [](LocalTime time) { return is_weekend(time.day()); });
    const std::int64_t span = firsts.back().day() - firsts.front().day() + 1;
    if (firsts.size() < fewest_days || std::ssize(firsts) * 2 < span) return;
    auto& days = at_weekends * 10 <= std::ssize(firsts) ? on_workdays_[calendar] : every_day_;
    auto next = firsts.begin();
    for (LocalTime time = firsts.front(); next != firsts.end(); time = time + one_day) {
      const bool worked = next->day() == time.day();
      Attendance& day = days[time.day()];
      ++(worked ? day.worked : day.rested);
      day.resumed = day.resumed || !worked;
      next += worked ? 1 : 0;
    }
    int rested = 0;
    for (LocalTime time = firsts.back() + one_day; time < now_ && rested < longest_holidays;
         time = time + one_day) {
      if (is_weekend(time.day())) continue;
      ++days[time.day()].rested;
      ++rested;
    }
  }

  LocalTime now_;
  /// By calendar and day, of the jobs that rest at weekends.
  std::map<Name, std::map<std::int64_t, Attendance>> on_workdays_;
  std::map<std::int64_t, Attendance> every_day_;
};

std::optional<bool> look_up_workday(const Snapshot& data, Name calendar, std::int64_t day) {
  const CalendarDate date = calendar_date(day);
  const std::vector<CalendarYear>& years = data.schedule.calendars;
  const auto row = std::partition_point(years.begin(), years.end(), [&](const CalendarYear& each) {
    return std::pair(each.calendar, each.year) < std::pair(calendar, date.year);
  });
  if (row == years.end() || row->calendar != calendar || row->year != date.year) return std::nullopt;
  return (row->workdays[static_cast<std::size_t>(date.month - 1)] >> (date.day - 1) & 1U) != 0;
}

}  // namespace

Calendars::Calendars(const Facts& facts) : facts_(facts) {
  std::set<Name> exported;
  std::set<Name> named;
  for (const CalendarYear& row : facts.data.schedule.calendars) exported.insert(row.calendar);
  for (const JobDefinition& job : facts.data.definitions) {
    if (exported.contains(job.calendar)) named.insert(job.calendar);
  }
  const std::set<Name>& used = named.empty() ? exported : named;
  in_use_.assign(used.begin(), used.end());
}

/// An entry covers the years in which it has a holiday. One with the calendar's id comes before one without.
std::optional<bool> Calendars::is_holiday_by_config(Name calendar, std::int64_t day) const {
  if (facts_.system.jobs.calendars.empty()) return std::nullopt;
  const int year = calendar_date(day).year;
  for (const std::string_view id : {facts_.data.names[calendar], std::string_view()}) {
    std::optional<bool> is_holiday;
    for (const CalendarSetting& entry : facts_.system.jobs.calendars) {
      const auto first = entry.holidays.lower_bound(day_number({year, 1, 1}));
      if (entry.id == id && first != entry.holidays.end() && calendar_date(*first).year == year)
        is_holiday = is_holiday.value_or(false) || entry.holidays.contains(day);
    }
    if (is_holiday || look_up_workday(facts_.data, calendar, day)) return is_holiday;
  }
  return std::nullopt;
}

std::optional<bool> Calendars::is_workday_by_tfacs(Name calendar, std::int64_t day) const {
  return is_holiday_by_config(calendar, day) ? std::nullopt : look_up_workday(facts_.data, calendar, day);
}

HolidaySource Calendars::holiday(Name calendar, std::int64_t day, bool has_resumed) const {
  using enum HolidaySource;
  if (const std::optional<bool> stated = is_holiday_by_config(calendar, day)) return *stated ? config : none;
  if (is_weekend(day)) return none;
  if (const std::optional<bool> stated = look_up_workday(facts_.data, calendar, day))
    return *stated ? none : tfacs;
  if (calendar == Name::none) {
    // It follows the calendars of the other jobs, where those agree.
    std::set<std::optional<bool>> stated;
    for (const Name each : in_use_) stated.insert(look_up_workday(facts_.data, each, day));
    if (stated.size() == 1 && *stated.begin()) return stated.contains(true) ? none : tfacs;
    const auto& entries = facts_.system.jobs.calendars;
    if (!entries.empty() && std::all_of(entries.begin(), entries.end(), [&](const CalendarSetting& each) {
          return each.holidays.contains(day);
        }))
      return config;
  }
  return facts_.get<RollCall>().holiday(calendar, day, has_resumed);
}

bool Calendars::is_workday(Name calendar, std::int64_t day) const {
  const std::optional<bool> stated = is_workday_by_tfacs(calendar, day);
  return stated ? *stated : !is_weekend(day) && holiday(calendar, day) == HolidaySource::none;
}

}  // namespace basiscope
