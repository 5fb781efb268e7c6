#include "landscape/kept_deadlines.hpp"

#include "jobs/process_chain.hpp"
#include "schedule/deadline.hpp"

namespace basiscope {
namespace {

KeptDeadline count_days(const WatchedJob& job, const Context& context, const PeriodCase& system) {
  const UtcTime now = context.about(job.last_run().name).now;
  const std::vector<DeadlineState> states = judge_deadlines(
      job,
      {std::max(system.period.from, job.runs.whole.runs.front()->when()), std::min(system.period.to, now)},
      now, context.facts);
  KeptDeadline kept{job.name, job.duty};
  for (auto state = states.begin(); state != states.end(); ++state) {
    // That a run is absent shows only if the whole day before is covered.
    const Interval shown_by{state->deadline - (state->run != nullptr ? 0 : one_day), state->deadline};
    if (!system.has(state->deadline) || state->deadline > now || !system.covered.has(shown_by)) continue;
    ++kept.days;
    if (state->outcome != DeadlineState::Outcome::missed) continue;
    const auto done = std::find_if(state, states.end(), [](const DeadlineState& each) {
      return each.run != nullptr && each.run->status == JobStatus::finished;
    });
    kept.misses.push_back({state->deadline, done != states.end() ? done->end : UtcTime(),
                           state->obstacle != nullptr ? context.data.text(state->obstacle->name) : job.name});
  }
  return kept;
}

}  // namespace

std::vector<KeptDeadline> kept_deadlines(const PeriodCase& system) {
  std::vector<KeptDeadline> all;
  const auto add = [&](const JobCase& jobs) {
    for (const WatchedJob& job : jobs_with_deadlines(jobs.selection.jobs(), jobs.context.facts)) {
      if (KeptDeadline kept = count_days(job, jobs.context, system); kept.days > 0)
        all.push_back(std::move(kept));
    }
  };
  add(system.jobs);
  if (system.jobs.context.data.has_chain_logs()) add(system.jobs.get<ChainCase>().jobs());
  return all;
}

}  // namespace basiscope
