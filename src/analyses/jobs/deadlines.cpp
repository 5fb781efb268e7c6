#include "jobs/deadlines.hpp"

#include "jobs/process_chain.hpp"
#include "jobs/views/views.hpp"

namespace basiscope {

std::vector<JobDeadlines> selected_deadlines(const JobCase& jobs) {
  const Context& context = jobs.context;

  std::vector<JobDeadlines> all;
  if (context.facts.system.jobs.duties.empty()) return all;
  for (const WatchedJob& job : jobs_with_deadlines(jobs.selection.jobs(), context.facts)) {
    const UtcTime now = context.about(job.last_run().name).now;
    const JobFilter& filter = jobs.filter;
    const Interval time{filter.since ? std::max(filter.since, job.runs.whole.runs.front()->when())
                                     : std::min(now, filter.until ? filter.until : now),
                        std::min(now, filter.until ? filter.until : now)};
    std::vector<DeadlineState> states = judge_deadlines(job, time, now, context.facts);
    // With a choice of days, those count that belong to a chosen run, or that passed on those days without
    // any.
    std::erase_if(states, [&](const DeadlineState& state) {
      return (filter.since || filter.until) &&
             (state.run != nullptr ? !jobs.selection.has(*state.run)
                                   : state.deadline < time.from || state.deadline > time.to);
    });
    all.push_back({job.name, job.duty.owner, &job.last_run(), std::move(states)});
  }
  return all;
}

void add_deadlines(const JobCase& jobs, Report& report) {
  constexpr std::array outcomes{say("met"), say("on course"), say("at risk"), say("missed")};
  const Context& context = jobs.context;
  Table table{"deadlines",
              jobs_section,
              say("Deadlines"),
              {{"job", say("Job")},
               {"state", say("State")},
               {"deadline", say("Deadline"), Unit::time},
               {"end", say("End, real or expected"), Unit::time},
               {"owner", say("Owner")}}};
  std::vector<JobDeadlines> all = jobs.get<selected_deadlines>();
  if (context.data.has_chain_logs()) {
    const std::vector<JobDeadlines>& of_chains = jobs.get<ChainCase>().jobs().get<selected_deadlines>();
    all.insert(all.end(), of_chains.begin(), of_chains.end());
  }
  for (const JobDeadlines& each : all) {
    for (const DeadlineState& state : each.states) {
      table.rows.push_back({each.job, outcomes[static_cast<std::size_t>(state.outcome)],
                            context.time(state.deadline), context.time(state.end), each.owner});
    }
  }
  report.add(std::move(table));
}

}  // namespace basiscope
