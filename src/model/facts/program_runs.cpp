#include "facts/program_runs.hpp"

#include "facts/complete_runs.hpp"

namespace basiscope {
namespace {

struct DayCoverage {
  std::int64_t runs = 0;
  std::int64_t with_steps = 0;
  UtcTime first = UtcTime::max();
  UtcTime last;
};

/// Walks back from the latest day until steps are lacking or the runs break off for longer than a weekend.
std::pair<UtcTime, UtcTime> covered_time(const std::map<std::int64_t, DayCoverage>& days) {
  constexpr std::int64_t longest_break = 3;
  UtcTime from;
  UtcTime to;
  for (auto day = days.rbegin(); day != days.rend(); ++day) {
    const bool complete = day->second.with_steps * 10 >= day->second.runs * 9;
    // The steps may have been exported before the jobs.
    if (!complete && !from) continue;
    if (!complete || (from && from.day() - day->first > longest_break)) break;
    from = day->second.first;
    to = std::max(to, day->second.last);
  }
  return {from, to};
}

}  // namespace

ProgramRuns::ProgramRuns(const Facts& facts) {
  const Snapshot& data = facts.data;
  std::map<Name, const HousekeepingProgram*> known;
  for (const HousekeepingProgram& program : housekeeping_programs) {
    for (const std::string_view name : {program.program, program.alternative}) {
      if (const std::optional<Name> found = data.names.find(name); found && !name.empty())
        known[*found] = &program;
    }
  }
  std::map<std::int64_t, DayCoverage> days;
  for (const JobStep& step : data.steps) {
    if (const auto found = known.find(step.program); found != known.end()) by_program[found->second];
  }
  std::span<const JobStep> previous;
  std::vector<const JobStep*> relevant;
  for (const JobRun& run : data.runs) {
    if (!run.is_exact()) continue;
    const std::span<const JobStep> steps = steps_of(run, data);
    if (run.start) {
      DayCoverage& day = days[run.start.day()];
      day = {day.runs + 1, day.with_steps + (steps.empty() ? 0 : 1), std::min(day.first, run.start),
             std::max(day.last, run.start)};
    }
    // The rows of an SM37 list all share the steps of their name.
    if (steps.data() != previous.data() || steps.size() != previous.size()) {
      relevant.clear();
      for (const JobStep& step : steps) {
        const auto same = [&](const JobStep* other) { return other->program == step.program; };
        if (known.contains(step.program) && std::none_of(relevant.begin(), relevant.end(), same))
          relevant.push_back(&step);
      }
    }
    previous = steps;
    for (const JobStep* step : relevant) {
      const bool own_status = run.count && step->job.count && has_ended(step->status);
      by_program[known[step->program]].push_back(
          {&run, step->program, own_status ? step->status : run.status});
    }
  }
  for (auto& [program, runs] : by_program) {
    std::stable_sort(runs.begin(), runs.end(),
                     [](const ProgramRun& a, const ProgramRun& b) { return a.run->when() < b.run->when(); });
  }
  for (const JobRuns job_runs : data.jobs) {
    if (job_runs.size() > 2 && records_of(data.steps, job_runs.front().name).empty())
      jobs_without_steps.push_back(data.text(job_runs.front().name));
  }
  days.erase(days.begin(), days.lower_bound(facts.get<runs_complete_from>().day()));
  const auto [from, to] = covered_time(days);
  covered = to - from;
  const UtcTime selected_after = data.coverage(TableId::jobs).until;
  if (to && to.day() < days.rbegin()->first) known_until = to;
  if (selected_after) known_until = std::min(known_until, selected_after);
}

}  // namespace basiscope
