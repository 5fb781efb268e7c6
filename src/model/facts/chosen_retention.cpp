#include "facts/chosen_retention.hpp"

#include <map>

#include "facts/observed_retention.hpp"
#include "util/sample.hpp"

namespace basiscope {
namespace {

struct Reach {
  /// The age of the oldest run that later ones follow without a long break.
  Seconds age = 0;
  Name job_class{};
};

/// Nothing for a job that has stopped, or runs too seldom to tell.
std::optional<Reach> reach_of(JobRuns runs, UtcTime now, const Snapshot& data) {
  constexpr Seconds longest_break = one_week + one_day;
  constexpr int fewest_runs = 3;
  Reach reach;
  int count = 0;
  for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
    if (!has_ended(run->status) || run->deleted) continue;
    if (now - run->when() - reach.age > longest_break) break;
    reach = {now - run->when(), data.definition(*run).job_class};
    ++count;
  }
  return count < fewest_runs ? std::nullopt : std::optional(reach);
}

}  // namespace

std::int64_t runs_kept_without_reason(const Facts& facts, Days age) {
  const Snapshot& data = facts.data;
  const UtcTime now = facts.as_of.of(Area::jobs);
  const Seconds longest = Days{facts.thresholds[longest_retention_days]}.seconds();
  std::vector<Seconds> by_job;
  std::map<Name, Sample> by_class;
  for (const JobRuns job_runs : data.jobs) {
    const std::optional<Reach> reach = reach_of(job_runs, now, data);
    by_job.push_back(reach && reach->age <= longest ? reach->age : 0);
    if (reach && reach->job_class != Name::none) by_class[reach->job_class].add(reach->age);
  }
  std::map<Name, Seconds> chosen;
  for (auto& [job_class, reaches] : by_class)
    chosen[job_class] = reaches.median() <= longest ? reaches.median() + 2 * one_day : 0;
  std::int64_t rows = 0;
  for (std::size_t i = 0; i < data.jobs.size(); ++i) {
    for (const JobRun& run : PresentRuns(data.jobs[i])) {
      const UtcTime end = std::max(run.start, run.end);
      if (!has_ended(run.status) || !end || now - end < age.seconds()) continue;
      if (now - end > std::max(by_job[i], chosen[data.definition(run).job_class])) rows += run.weight;
    }
  }
  return rows;
}

}  // namespace basiscope
