#include "facts/complete_runs.hpp"

#include <map>
#include "util/sample.hpp"

namespace basiscope {

UtcTime start_of_complete_runs(const Snapshot& data) {
  constexpr std::size_t recent_days = 7;
  // A long weekend.
  constexpr std::int64_t longest_lull = 4;
  constexpr std::int64_t thinnest = 4;
  struct Day {
    std::int64_t runs = 0;
    UtcTime first = UtcTime::max();
  };
  std::vector<Day> days(static_cast<std::size_t>(data.last_job_activity.day()) + 1);
  for (const JobRun& run : data.runs) {
    if (!run.start || !run.is_exact()) continue;
    Day& day = days[static_cast<std::size_t>(run.start.day())];
    day = {day.runs + 1, std::min(day.first, run.start)};
  }
  Sample lately;
  for (auto day = days.rbegin(); day != days.rend() && lately.size() < recent_days; ++day) {
    if (day->runs > 0) lately.add(day->runs);
  }
  const std::int64_t usual = lately.percentile(70);
  UtcTime from;
  for (auto day = days.rbegin(); day != days.rend(); ++day) {
    if (day->runs == 0 || day->runs * thinnest < usual) continue;
    if (from && from.day() - day->first.day() > longest_lull + 1) break;
    from = day->first;
  }
  return from ? std::max(from, data.runs_complete_since) : from;
}

UtcTime start_of_all_classes(const Snapshot& data) {
  std::map<Name, Sample> starts;
  for (const JobRun& run : data.runs) {
    if (run.start && run.is_exact()) starts[data.definition(run).job_class].add(run.start.seconds());
  }
  UtcTime from;
  for (auto& [job_class, times] : starts) {
    if (times.size() * 10 >= data.runs.size() && starts.size() > 1)
      from = std::max(from, UtcTime(times.percentile(1)));
  }
  return from;
}

}  // namespace basiscope
