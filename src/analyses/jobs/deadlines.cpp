#include "jobs/deadlines.hpp"

#include "jobs/views/views.hpp"

namespace basiscope {

std::vector<JobDeadlines> selected_deadlines(const JobCase& jobs) {
  const Context& context = jobs.context;

  std::vector<JobDeadlines> all;
  if (context.facts.system.jobs.duties.empty()) return all;
  for (const auto& [name, duty, series] : jobs_with_deadlines(jobs.selection.jobs(), context.facts)) {
    const UtcTime now = context.about(series.runs.back()->name).now;
    all.push_back({name, duty.owner, series.runs.back(),
                   judge_deadlines(series, duty.deadline.value_or(0), now, now, context.facts)});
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
  for (const JobDeadlines& each : jobs.get<selected_deadlines>()) {
    for (const DeadlineState& state : each.states) {
      table.rows.push_back({each.job, outcomes[static_cast<std::size_t>(state.outcome)],
                            context.time(state.deadline), context.time(state.end), each.owner});
    }
  }
  report.add(std::move(table));
}

}  // namespace basiscope
