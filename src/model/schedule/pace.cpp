#include "schedule/pace.hpp"

#include <algorithm>

namespace basiscope {

Pace pace_of(const Work& work, const Facts& facts, UtcTime until) {
  constexpr std::size_t latest = 20;
  constexpr std::size_t few = 5;
  // Enough to see the heavy runs of a week, or of a month end.
  constexpr std::size_t most = 5000;
  std::vector<Seconds> runtimes;
  for (auto run = work.runs.rbegin(); run != work.runs.rend() && runtimes.size() < most; ++run) {
    if ((*run)->status == JobStatus::finished && (*run)->has_runtime() && (*run)->end <= until)
      runtimes.push_back((*run)->runtime());
  }
  if (runtimes.empty()) {
    const std::optional<Seconds> given =
        duty_of(facts.data.names[work.runs.back()->name], facts.system.jobs.duties).runtime;
    return {given.value_or(0), given.value_or(0), given.value_or(0), 0, 0, given.has_value()};
  }
  const std::size_t count = runtimes.size();
  const Seconds lately = count > 1 ? std::min(runtimes[0], runtimes[1]) : 0;
  std::vector<Seconds> recent(runtimes.begin(),
                              runtimes.begin() + static_cast<std::ptrdiff_t>(std::min(latest, count)));
  std::sort(recent.begin(), recent.end());
  const auto longest = runtimes.begin() + (count < few ? 0 : 1);
  std::nth_element(runtimes.begin(), longest, runtimes.end(), std::greater());

  const Seconds median = recent[(recent.size() - 1) / 2];
  const Seconds usual = lately * 2 >= median * 3 && !work.is_mixed ? lately : median;
  return {usual,
          std::max(usual, std::min(*longest, recent[(recent.size() * 9 - 1) / 10])),
          std::max(usual, *longest),
          *std::max_element(runtimes.begin(), longest + 1),
          count,
          true};
}

}  // namespace basiscope
