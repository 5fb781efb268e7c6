#include "schedule/silence.hpp"

#include "sap/clock_changes.hpp"

namespace basiscope {

std::vector<Interval> find_silences(const Facts& facts) {
  const Snapshot& data = facts.data;
  constexpr Seconds step = 5 * one_minute;
  const auto last = static_cast<std::size_t>(data.last_job_activity.seconds() / step);
  std::vector<bool> active(last + 1);
  for (const JobRun& run : data.runs) active[static_cast<std::size_t>(run.start.seconds() / step)] = true;
  std::vector<Interval> silences;
  for (std::size_t begin = 1, at = 1; at <= last; ++at) {
    if (!active[at]) continue;
    const Interval idle{UtcTime(static_cast<Seconds>(begin) * step),
                        UtcTime(static_cast<Seconds>(at) * step)};
    if (at - begin >= 3 && least_time_between(idle.from, idle.to, data) >= 3 * step) silences.push_back(idle);
    begin = at + 1;
  }
  return silences;
}

}  // namespace basiscope
