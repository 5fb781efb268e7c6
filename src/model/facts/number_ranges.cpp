#include "facts/number_ranges.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace basiscope {
namespace {

/// The earlier ones of one interval, by time.
using RangeReadings = std::vector<const NumberInterval*>;

/// Where an export lacks the client, the interval is that of the one client that draws from it.
RangeReadings readings_of(const NumberInterval& interval, const SystemData& data) {
  const auto [first, last] = std::equal_range(data.past_intervals.begin(), data.past_intervals.end(),
                                              interval, [](const NumberInterval& a, const NumberInterval& b) {
                                                return std::tie(a.object, a.subobject, a.number) <
                                                       std::tie(b.object, b.subobject, b.number);
                                              });
  RangeReadings own;
  RangeReadings likely;
  for (const NumberInterval& past : std::span(first, last)) {
    if (past.to_year != interval.to_year || past.first != interval.first || past.size == 0) continue;
    if (past.client == interval.client) {
      own.push_back(&past);
    } else if ((past.client == Name::none || interval.client == Name::none) && past.used > 0 &&
               interval.used > 0) {
      likely.push_back(&past);
    }
  }
  if (!likely.empty() && likely.front()->client == likely.back()->client)
    own.insert(own.end(), likely.begin(), likely.end());
  std::stable_sort(own.begin(), own.end(),
                   [](const NumberInterval* a, const NumberInterval* b) { return a->time < b->time; });
  return own;
}

const NumberObject* number_object(Name object, const SystemData& data) {
  const auto found = std::partition_point(data.number_objects.begin(), data.number_objects.end(),
                                          [&](const NumberObject& each) { return each.object < object; });
  return found != data.number_objects.end() && found->object == object ? &*found : nullptr;
}

/// An old file that is added again shows no level as moved, and must not prove that none moves.
std::set<UtcTime> times_of_real_readings(const std::vector<IntervalUse>& uses,
                                         const std::vector<RangeReadings>& readings) {
  std::set<UtcTime> times;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    for (const NumberInterval* past : readings[i]) {
      if (past->used != uses[i].interval->used) times.insert(past->time);
    }
  }
  return times;
}

/// The numbers that were drawn from one reading to the next.
struct RangeStretch {
  UtcTime from;
  Seconds span = 0;
  RangeNumber drawn = 0;
};

/// A level also falls when it is set back by hand or by a client copy, or when a file is old or of another
/// system. Such a stretch says nothing of the pace, and the others go on saying what they did.
std::vector<RangeStretch> stretches_of(IntervalUse& use, RangeReadings readings) {
  NumberInterval now = *use.interval;
  now.time = use.time;
  readings.push_back(&now);
  std::vector<RangeStretch> stretches;
  const NumberInterval* past = nullptr;
  for (auto each = readings.begin(); each != readings.end(); ++each) {
    const NumberInterval* const next = *each;
    if (past == nullptr) past = next;
    RangeNumber drawn = next->used - past->used;
    if (drawn < 0 && use.rolls() && past->used * 2 >= past->size) {
      drawn += past->size;
      use.has_rolled = true;
    }
    // If the very next level is back above where it was, this one was wrong.
    if (drawn < 0 && next != &now && each[1]->used >= past->used) continue;
    use.has_fallen = use.has_fallen || drawn < 0;
    if (drawn >= 0 && next->time > past->time)
      stretches.push_back({past->time, next->time - past->time, drawn});
    past = next;
  }
  return stretches;
}

/// The fastest pace since any reading that is about a week old or older, so that neither a quiet week nor a
/// quiet month hides the other. Where all are younger, that since the oldest. After a fall, the younger ones
/// count too.
void measure_pace(IntervalUse& use, RangeReadings readings, const std::set<UtcTime>& real) {
  constexpr Seconds shortest = 20 * one_hour;
  constexpr Seconds about_a_week = 6 * one_day;
  std::erase_if(readings, [&](const NumberInterval* past) { return !real.contains(past->time); });
  const std::vector<RangeStretch> stretches = stretches_of(use, std::move(readings));
  RangeStretch rest;
  for (const RangeStretch& each : stretches) {
    rest.span += each.span;
    rest.drawn += each.drawn;
  }
  for (const RangeStretch& oldest : stretches) {
    if (rest.span < shortest || (use.time - oldest.from < about_a_week && use.pace && !use.has_fallen)) break;
    use.watched = std::max(use.watched, rest.span);
    if (const double pace = static_cast<double>(rest.drawn) / Days::of(rest.span).count;
        !use.pace || pace > *use.pace) {
      use.pace = pace;
      use.pace_span = rest.span;
    }
    rest.span -= oldest.span;
    rest.drawn -= oldest.drawn;
  }
}

/// An interval that follows last year's began at its first number on 1 January. A quarter shows its pace.
void assume_pace_of_year(IntervalUse& use, const NumberInterval* before, std::int32_t year,
                         const Snapshot& data) {
  const NumberInterval& its = *use.interval;
  if (use.pace || !use.time || its.to_year != year || before == nullptr || before->series() != its.series() ||
      before->to_year != year - 1)
    return;
  const Seconds span = data.local(use.time).seconds() - day_number({year, 1, 1}) * one_day;
  if (span < 90 * one_day) return;
  use.pace = static_cast<double>(its.used) / Days::of(span).count;
  use.pace_span = span;
  use.is_pace_of_year = true;
}

}  // namespace

std::optional<Days> IntervalUse::days_left() const {
  if (!pace || *pace <= 0) return std::nullopt;
  return Days{static_cast<double>(left()) / *pace};
}

NumberRanges::NumberRanges(const Facts& facts) {
  constexpr std::int32_t open_end = 9999;
  const Snapshot& data = facts.data;
  const UtcTime now = facts.as_of.latest;
  for (const NumberInterval& each : data.system.intervals) {
    if (!each.has_level || data.names[each.object] == "SPO_NUM") continue;
    if (each.size == 0) {
      ++(each.is_external ? external : lettered);
      continue;
    }
    uses.push_back({&each, number_object(each.object, data.system), each.time ? each.time : now});
    if (each.used > 0 && each.to_year < open_end) year = std::max(year, each.to_year);
  }
  if (now) year = calendar_date(data.local(now).day()).year;
  std::vector<RangeReadings> readings;
  readings.reserve(uses.size());
  for (const IntervalUse& use : uses) readings.push_back(readings_of(*use.interval, data.system));
  const std::set<UtcTime> real = times_of_real_readings(uses, readings);
  const NumberInterval* before = nullptr;
  for (auto own = readings.begin(); IntervalUse & use : uses) {
    measure_pace(use, std::move(*own++), real);
    has_history = has_history || use.watched > 0;
    assume_pace_of_year(use, before, year, data);
    before = use.interval;
    // A fiscal year may end after the calendar's, and the closing draws numbers too.
    use.is_closed = use.interval->to_year != 0 && use.interval->to_year < year && !use.days_left();
  }
}

bool has_number_levels(const Snapshot& data) {
  return std::any_of(
      data.system.intervals.begin(), data.system.intervals.end(),
      [&](const NumberInterval& each) { return each.has_level && data.names[each.object] != "SPO_NUM"; });
}

}  // namespace basiscope
