#include "schedule/lateness.hpp"

#include <algorithm>

#include "schedule/chains.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

UtcTime ready_at(const JobRun& run, const Chains& chains) {
  const JobRun* const before = chains.predecessor_of(run);
  return std::min(run.start, before != nullptr && before->end ? before->end : slot_of(run));
}

/// The twenty finished runs before it. Later ones make up the number for the first runs of an export.
std::vector<const JobRun*> runs_to_compare(const JobRun& run, const Work& work) {
  constexpr std::size_t most = 20;
  constexpr std::size_t fewest = 5;
  std::vector<const JobRun*> others;
  for (const JobRun* other : work.runs) {
    if (other->start > run.start && others.size() >= fewest) break;
    if (other != &run && other->status == JobStatus::finished && other->has_runtime())
      others.push_back(other);
  }
  others.erase(others.begin(), others.end() - static_cast<std::ptrdiff_t>(std::min(most, others.size())));
  return others;
}

/// Only daily work has a time of day to be late for. SAP's own plan for a periodic run is never late.
Seconds planned_later(const JobRun& first, const Work& work, const Snapshot& data) {
  if (work.habit.period < one_day || (data.definition(first).period > 0 && first.planned)) return 0;
  const Seconds own = data.local(slot_of(first)).time_of_day();
  std::vector<Seconds> shifts;
  for (const DailyTime& time : work.habit.times) shifts.push_back(clock_shift(time.at, own));
  if (!shifts.empty())
    return *std::min_element(shifts.begin(), shifts.end(),
                             [](Seconds a, Seconds b) { return std::abs(a) < std::abs(b); });
  for (const JobRun* other : runs_to_compare(first, work))
    shifts.push_back(clock_shift(data.local(slot_of(*other)).time_of_day(), own));
  std::sort(shifts.begin(), shifts.end());
  return shifts.empty() ? 0 : shifts[shifts.size() / 2];
}

}  // namespace

std::optional<LateEnd> explain_end(const JobRun& run, UtcTime now, const Facts& facts) {
  const Chains& chains = facts.get<Chains>();
  WorkFinder works(facts);
  if (runs_to_compare(run, works.of(run)).empty()) return std::nullopt;
  LateEnd late;
  for (const JobRun* at = &run; at != nullptr && at->start && at->is_exact();
       at = chains.predecessor_of(*at)) {
    ChainLeg leg{at, ready_at(*at, chains), at->start, std::max(at->start, at->end ? at->end : now)};
    if (!late.legs.empty()) leg.end = std::max(leg.start, std::min(leg.end, late.legs.back().ready));
    Sample waits;
    Sample runtimes;
    for (const JobRun* other : runs_to_compare(*at, works.of(*at))) {
      waits.add(other->start - ready_at(*other, chains));
      runtimes.add(other->runtime());
    }
    leg.usual_wait = waits.median();
    leg.usual_runtime = runtimes.empty() ? leg.end - leg.start : runtimes.median();
    late.waiting += leg.extra_wait();
    late.runtime += leg.extra_runtime();
    late.legs.push_back(leg);
    // A job that starts itself again makes a chain without end.
    if (const JobRun* before = chains.predecessor_of(*at);
        before != nullptr && &works.of(*before) == &works.of(run))
      break;
  }
  std::reverse(late.legs.begin(), late.legs.end());
  const JobRun& first = *late.legs.front().run;
  late.planning = planned_later(first, works.of(first), facts.data);
  return late;
}

}  // namespace basiscope
