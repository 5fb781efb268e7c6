#include "jobs/outcomes.hpp"

namespace basiscope {

Outcomes latest_outcomes(const WorkCase& job) {
  const Work& work = job.work;
  Outcomes found;
  if (work.cancelled.empty()) return found;
  bool later_failed = false;
  for (auto each = work.runs.rbegin(); each != work.runs.rend(); ++each) {
    const JobRun& run = **each;
    if (!has_ended(run.status) || !run.when()) continue;
    if (found.runs >= Outcomes::window && found.last_success != nullptr) break;
    const bool failed = run.status == JobStatus::aborted;
    if (failed && found.last_failure == nullptr) found.last_failure = &run;
    if (!failed && found.last_success == nullptr) found.last_success = &run;
    found.successes_since_failure += found.last_failure == nullptr ? 1 : 0;
    if (found.runs < Outcomes::window) {
      ++found.runs;
      found.failures += failed ? 1 : 0;
      found.episodes += failed && !later_failed ? 1 : 0;
    }
    later_failed = failed;
  }
  // Whatever was cancelled long before the latest success has been made up for.
  const UtcTime settled =
      found.last_success != nullptr ? found.last_success->when() - 2 * one_day : UtcTime();
  for (auto each = work.cancelled.rbegin(); each != work.cancelled.rend() && (*each)->when(); ++each) {
    const bool is_latest = found.last_success == nullptr || (*each)->when() > found.last_success->when();
    if (last_seen(**each) < settled || ((!is_latest || !job.context.data.schedule.chain_steps.empty()) &&
                                        made_up_at(**each, work, job.context.facts)))
      continue;
    if (found.streak++ == 0) found.last_failure = *each;
    found.streak_start = *each;
  }
  return found;
}

bool is_failing_now(const WorkCase& job, const Outcomes& outcomes) {
  if (outcomes.last_failure == nullptr || (outcomes.streak == 0 && !outcomes.is_flaky())) return false;
  const Seconds recent = scaled(job.value_of(failing_recent_days), one_day) * (outcomes.streak > 1 ? 2 : 1);
  const JobRun& failure = *outcomes.last_failure;
  // The next run of scheduled work may lie beyond a long weekend, or may never come.
  const bool matters =
      job.habit.period > 0 ||
      duty_of(job.context.data.names[failure.name], job.context.facts.system.jobs.duties).critical;
  const Seconds scheduled = matters && outcomes.streak > 0 ? 2 * one_week : 0;
  return job.context.now - last_seen(failure) <= std::max({recent, scheduled, job.habit.period * 3 / 2});
}

}  // namespace basiscope
