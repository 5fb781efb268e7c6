#include "traffic/flow_habit.hpp"

#include <algorithm>

#include "schedule/calendars.hpp"

namespace basiscope {
namespace {

class FlowHabit {
 public:
  FlowHabit(FlowSlots slots, UtcTime end, Seconds grace, const Zone& zone,
            const std::set<std::int64_t>& holidays)
      : slots_(slots), last_(slots.back().last), end_(end), grace_(grace), zone_(zone) {
    if (!holidays.empty() && rests_on_sundays()) days_off_ = holidays;
  }

  /// The time of the silence had traffic again and again on so many of the earlier `days`.
  bool was_busy(std::initializer_list<int> days, std::ptrdiff_t least) const {
    const UtcTime to = std::min(end_ - grace_, last_ + *days.begin() * one_day);
    return std::count_if(days.begin(), days.end(), [&](int back) { return had_traffic(last_, to, back); }) >=
           least;
  }

  /// A part of the silence had traffic on each day from `start` on that is like its own, and on two at least.
  /// A workday shows nothing about a weekend, and an idle weekend nothing about a workday.
  bool was_busy_since(UtcTime start) const {
    for (std::int64_t day = day_of(last_); day <= day_of(end_ - grace_); ++day) {
      const UtcTime from = std::max(last_, zone_.to_utc(LocalTime(day * one_day)));
      const UtcTime to = std::min(end_ - grace_, zone_.to_utc(LocalTime((day + 1) * one_day)));
      int busy = 0;
      int idle = 0;
      for (int back = 1; before(from, back) >= start; ++back) {
        if (before(to, back) > last_ || (is_weekend(day) && !is_weekend(day - back))) continue;
        if (had_traffic(from, to, back))
          ++busy;
        else if (is_weekend(day) == is_weekend(day - back))
          ++idle;
      }
      if (busy >= 2 && idle == 0) return true;
    }
    return false;
  }

  /// The silence holds a time of day, or without times a whole day, at which traffic came like clockwork.
  bool misses_a_fixed_time() const {
    const FlowSlots week_before = slots_between(slots_, before(last_, 7), last_);
    // A flow with many times a day may leave out one or two of them by chance.
    const std::ptrdiff_t least = std::ssize(week_before) / 7 >= 4 ? 3 : 1;
    return least <= std::count_if(week_before.begin(), week_before.end(), [&](const FlowSlot& slot) {
             // A day of UTC moves by an hour when the clocks change.
             const Seconds margin = slot.is_day ? -one_hour : grace_;
             return before(slot.first, -7) - last_ > margin && end_ - before(slot.last, -7) >= margin &&
                    !is_day_off(before(slot.middle(), -7)) && is_fixed_time(before(slot.middle(), -7));
           });
  }

  std::int64_t most_rows() const {
    const auto weeks = static_cast<int>((end_ - last_) / one_week);
    std::int64_t most = 0;
    for (int week = 1; week <= 3; ++week) {
      const int back = 7 * (weeks + week);
      most =
          std::max(most, sum_of_slots(slots_between(slots_, before(last_, back), before(end_, back))).all());
    }
    return most;
  }

 private:
  /// The same time by the system's clock, so many days earlier.
  UtcTime before(UtcTime time, int days) const { return zone_.to_utc(zone_.to_local(time) - days * one_day); }

  std::int64_t day_of(UtcTime time) const { return zone_.to_local(time).day(); }
  bool is_day_off(UtcTime time) const { return days_off_.contains(day_of(time)); }

  /// Again and again within that time, `back` days earlier. Quarters of an hour count, and not rows, because
  /// a batch of a thousand rows is one event.
  bool had_traffic(UtcTime from, UtcTime to, int back) const {
    constexpr std::size_t many_quarters = 8;
    std::set<Seconds> quarters;
    for (const FlowSlot& slot : slots_between(slots_, before(from, back), before(to, back))) {
      if (!slot.is_day && !is_day_off(before(slot.last, -back)))
        quarters.insert(slot.last.seconds() / (15 * one_minute));
    }
    return quarters.size() >= many_quarters;
  }

  /// Its last Sunday had far less than an average day.
  bool rests_on_sundays() const {
    constexpr int sunday = 6;
    const FlowSlots week = slots_between(slots_, before(last_, 7));
    std::int64_t rows = 0;
    for (const FlowSlot& slot : week)
      rows += zone_.to_local(slot.middle()).weekday() == sunday ? slot.all() : 0;
    return rows * 20 < sum_of_slots(week).all();
  }

  /// A day counts only if it has too many rows to be empty by chance.
  bool had_traffic_at(UtcTime time) const {
    constexpr Seconds near = 10 * one_minute;
    constexpr std::int64_t full_day = 10;
    const FlowSlots later = slots_between(slots_, time - near);
    return !later.empty() && later.front().first <= time + near &&
           (!later.front().is_day || later.front().all() >= full_day);
  }

  /// Either on all workdays of two weeks but one, which may be a holiday; or on the same weekdays in each of
  /// three weeks.
  bool is_fixed_time(UtcTime due) const {
    if (!had_traffic_at(before(due, 7)) || !had_traffic_at(before(due, 14))) return false;
    int idle_workdays = 0;
    bool repeats_weekly = true;
    for (int back = 1; back <= 14; ++back) {
      const bool had = had_traffic_at(before(due, back));
      idle_workdays += !had && !is_weekend(zone_.to_local(before(due, back)).day()) ? 1 : 0;
      repeats_weekly = repeats_weekly && had == had_traffic_at(before(due, back + 7));
    }
    return idle_workdays <= 1 || repeats_weekly;
  }

  FlowSlots slots_;
  UtcTime last_;
  UtcTime end_;
  Seconds grace_;
  const Zone& zone_;
  std::set<std::int64_t> days_off_;
};

}  // namespace

std::int64_t rows_missed(FlowSlots slots, UtcTime end, Seconds grace, const Zone& zone,
                         const std::set<std::int64_t>& holidays) {
  if (slots.empty() || end - slots.back().last <= grace) return 0;
  const FlowHabit habit(slots, end, grace, zone, holidays);
  const bool is_against_habit = habit.was_busy({7, 14, 21}, 2) || habit.was_busy({1, 2, 3, 4, 5, 6, 7}, 7) ||
                                habit.misses_a_fixed_time();
  return is_against_habit ? habit.most_rows() : 0;
}

bool may_have_stopped(FlowSlots slots, UtcTime start, UtcTime end, Seconds grace, const Zone& zone,
                      const std::set<std::int64_t>& holidays) {
  const UtcTime last = slots.back().last;
  // Two earlier weeks settle it.
  if (end - last <= grace || last - start >= 2 * one_week) return false;
  return FlowHabit(slots, end, grace, zone, holidays).was_busy_since(start);
}

}  // namespace basiscope
