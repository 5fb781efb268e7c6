#include "sap/clock_changes.hpp"

#include <array>

namespace basiscope {
namespace {

/// When each such hour begins on the clock, in order.
struct ChangedHours {
  std::vector<UtcTime> skipped;
  std::vector<UtcTime> repeated;
};

ChangedHours find_changed_hours() {
  // One zone for each rule and hour of the night. All of the USA and Canada change at the same local time.
  constexpr std::array zones{
      "Europe/London",    "Europe/Berlin",     "Europe/Athens",       "Atlantic/Azores",
      "America/New_York", "America/Havana",    "America/Mexico_City", "America/Santiago",
      "America/Asuncion", "America/Sao_Paulo", "Africa/Cairo",        "Africa/Casablanca",
      "Asia/Jerusalem",   "Asia/Beirut",       "Australia/Sydney",    "Pacific/Auckland"};
  const LocalTime first(day_number({2000, 1, 1}) * one_day);
  const LocalTime last(day_number({2090, 1, 1}) * one_day);
  ChangedHours hours;
  for (const char* name : zones) {
    const Zone zone = value_or_throw(Zone::named(name));
    for (Zone::Steady before = zone.steady_around(first); before.to < last.seconds();) {
      const Seconds change = before.to + one_day;
      const Zone::Steady after = zone.steady_around(LocalTime(change));
      if (after.offset - before.offset == one_hour) hours.skipped.emplace_back(change + before.offset);
      if (before.offset - after.offset == one_hour) hours.repeated.emplace_back(change + after.offset);
      before = after;
    }
  }
  for (std::vector<UtcTime>* each : {&hours.skipped, &hours.repeated}) {
    std::sort(each->begin(), each->end());
    each->erase(std::unique(each->begin(), each->end()), each->end());
  }
  return hours;
}

const ChangedHours& changed_hours() {
  static const ChangedHours hours = find_changed_hours();
  return hours;
}

/// Those of `hours` that touch the time from `from` to `to`.
std::span<const UtcTime> hours_touching(const std::vector<UtcTime>& hours, UtcTime from, UtcTime to) {
  const auto first = std::upper_bound(hours.begin(), hours.end(), from - one_hour);
  return {first, std::find_if(first, hours.end(), [&](UtcTime hour) { return hour > to; })};
}

/// A job that ran only once is passed over, since a system can have a million of those.
bool has_starts_in(UtcTime hour, const Snapshot& data) {
  return std::any_of(data.jobs.begin(), data.jobs.end(), [&](JobRuns runs) {
    if (runs.size() < 2) return false;
    const auto run = std::partition_point(runs.begin(), runs.end(),
                                          [&](const JobRun& each) { return each.when() < hour; });
    return run != runs.end() && run->is_exact() && run->start && run->start < hour + one_hour;
  });
}

bool share_a_repeated_hour(UtcTime a, UtcTime b, const Zone& zone) {
  return a.seconds() / one_hour == b.seconds() / one_hour && may_come_twice(a, zone);
}

}  // namespace

bool may_come_twice(UtcTime time, const Zone& zone) {
  return !zone.known() && !hours_touching(changed_hours().repeated, time, time).empty();
}

bool may_end_before_start(UtcTime start, UtcTime end, const Zone& zone) {
  return end < start && share_a_repeated_hour(start, end, zone);
}

Seconds least_time_between(UtcTime from, UtcTime to, const Snapshot& data) {
  if (data.zone.known() || to <= from) return to - from;
  Seconds skipped = 0;
  for (const UtcTime hour : hours_touching(changed_hours().skipped, from, to)) {
    const Seconds part = std::min(to, hour + one_hour) - std::max(from, hour);
    if (part > skipped && !has_starts_in(hour, data)) skipped = part;
  }
  return to - from - skipped;
}

Seconds least_time_until_now(UtcTime from, UtcTime now, const Snapshot& data) {
  return share_a_repeated_hour(from, now, data.zone) ? 0 : least_time_between(from, now, data);
}

Seconds least_delay(const JobRun& run, const Snapshot& data) {
  if (data.zone.known()) return run.delay();
  const Seconds delay = std::max<Seconds>(0, least_time_between(run.planned, run.start, data));
  const std::span<const UtcTime> hours =
      hours_touching(changed_hours().skipped, run.planned - one_hour, run.planned);
  const auto was_skipped = [&](UtcTime hour) { return !has_starts_in(hour, data); };
  return delay < one_hour && std::any_of(hours.begin(), hours.end(), was_skipped) ? 0 : delay;
}

}  // namespace basiscope
