#include "jobs/outcomes.hpp"

namespace basiscope {

Outcomes latest_outcomes(const Series& series) {
  Outcomes found;
  bool later_failed = false;
  for (auto each = series.runs.rbegin(); each != series.runs.rend(); ++each) {
    const JobRun& run = **each;
    if (!has_ended(run.status) || !run.when()) continue;
    if (found.runs >= Outcomes::window && found.last_success != nullptr) break;
    const bool failed = run.status == JobStatus::aborted;
    if (failed && found.last_failure == nullptr) found.last_failure = &run;
    if (!failed && found.last_success == nullptr) found.last_success = &run;
    if (failed && found.last_success == nullptr) {
      ++found.streak;
      found.streak_start = &run;
    }
    found.successes_since_failure += found.last_failure == nullptr ? 1 : 0;
    if (found.runs < Outcomes::window) {
      ++found.runs;
      found.failures += failed ? 1 : 0;
      found.episodes += failed && !later_failed ? 1 : 0;
    }
    later_failed = failed;
  }
  return found;
}

bool is_failing_now(const SeriesCase& job, const Outcomes& outcomes) {
  if (outcomes.last_failure == nullptr || (outcomes.streak == 0 && !outcomes.is_flaky())) return false;
  const Seconds recent = scaled(job.value_of(failing_recent_days), one_day) * (outcomes.streak > 1 ? 2 : 1);
  const JobRun& failure = *outcomes.last_failure;
  return job.context.now - std::max(failure.when(), failure.end) <=
         std::max(recent, job.habit.period * 3 / 2);
}

}  // namespace basiscope
