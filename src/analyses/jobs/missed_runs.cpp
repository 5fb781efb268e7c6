#include "jobs/missed_runs.hpp"

#include "jobs/survey.hpp"
#include "schedule/silence.hpp"

namespace basiscope {

MissedRuns::MissedRuns(const JobCase& jobs) : absences(jobs.get<Survey>().absences) {
  constexpr std::size_t fewest_jobs = 3;
  if (absences.size() < fewest_jobs) return;
  const std::vector<Interval>& idle = jobs.context.facts.get<find_silences>();
  const auto silence_around = [&](const MissedSlots& gap, Seconds period) -> const Interval* {
    const Seconds slack =
        std::clamp(period / 24, std::min(period, 10 * one_minute), one_hour) + 5 * one_minute;
    const auto found = std::partition_point(
        idle.begin(), idle.end(), [&](const Interval& each) { return each.to + slack < gap.slots.to; });
    return !gap.open_ended && found != idle.end() && found->from - slack <= gap.slots.from ? &*found
                                                                                           : nullptr;
  };
  std::map<const Interval*, Silence> hit;
  for (const Absence& each : absences) {
    for (const MissedSlots& gap : each.gaps)
      hit[silence_around(gap, each.habit.period)].gaps.emplace_back(each.last_run, gap);
  }
  std::erase_if(hit, [](const auto& entry) {
    return entry.first == nullptr || entry.second.gaps.size() < fewest_jobs;
  });
  for (Absence& each : absences) {
    std::erase_if(each.gaps, [&](const MissedSlots& gap) {
      return hit.contains(silence_around(gap, each.habit.period));
    });
  }
  // After its last whole export, a history has only selections, and the time between them was not exported.
  const UtcTime until = jobs.context.data.coverage(TableId::jobs).until;
  for (auto& [time, silence] : hit) {
    if (!until || time->to <= until) silences.push_back({*time, std::move(silence.gaps)});
  }
}

}  // namespace basiscope
