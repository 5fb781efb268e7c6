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

  /// The time of the silence had traffic again and again on so many of the earlier `days`. Quarters of an
  /// hour count, and not rows, because a batch of a thousand rows is one event.
  bool was_busy(std::initializer_list<int> days, std::ptrdiff_t least) const {
    constexpr std::size_t many_quarters = 8;
    const UtcTime to = std::min(end_ - grace_, last_ + *days.begin() * one_day);
    return std::count_if(days.begin(), days.end(), [&](int back) {
             std::set<Seconds> quarters;
             for (const FlowSlot& slot : slots_between(slots_, before(last_, back), before(to, back))) {
               if (!slot.is_day && !is_day_off(before(slot.last, -back)))
                 quarters.insert(slot.last.seconds() / (15 * one_minute));
             }
             return quarters.size() >= many_quarters;
           }) >= least;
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

  bool is_day_off(UtcTime time) const { return days_off_.contains(zone_.to_local(time).day()); }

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

}  // namespace basiscope
