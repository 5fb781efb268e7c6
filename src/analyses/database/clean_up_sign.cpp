#include <fmt/format.h>
#include <set>

#include "database/parts.hpp"
#include "facts/clean_up_health.hpp"
#include "util/text.hpp"

namespace basiscope {

CleanUpSign clean_up_sign(const Context& context, const TableFamily& family) {
  constexpr Seconds telling = 13 * one_day;
  const Snapshot& data = context.data;
  if (family.programs.empty()) return {};
  if (!data.has(TableId::steps) || !data.has_jobs()) return {"not known without TBTCO and TBTCP"};
  std::set<Name> programs;
  for (const std::string& program : family.programs) {
    if (const std::optional<Name> name = data.names.find(program)) programs.insert(*name);
  }
  const auto cleans = [&](const JobStep& step) { return programs.contains(step.program); };
  std::set<Name> jobs;
  for (const JobStep& step : programs.empty() ? std::span<const JobStep>() : data.steps) {
    if (cleans(step)) jobs.insert(step.job.name);
  }
  const JobRun* latest = nullptr;
  bool is_planned = false;
  for (const Name job : jobs) {
    for (const JobRun& run : data.runs_of(job)) {
      const std::span<const JobStep> steps = steps_of(run, data);
      if (std::none_of(steps.begin(), steps.end(), cleans)) continue;
      is_planned = is_planned || is_pending(run.status) || run.status == JobStatus::running;
      if (has_ended(run.status) && (latest == nullptr || run.when() > latest->when())) latest = &run;
    }
  }
  if (latest != nullptr)
    return {fmt::format("{} {} on {}", data.names[latest->name],
                        latest->status == JobStatus::finished ? "finished" : "was cancelled",
                        format_day(data.local(latest->when()).day()))};
  if (is_planned) return {"scheduled"};
  if (!shows_all_programs(data)) return {"not seen, but the job export is a selection"};
  const CleanUpHealth& health = context.facts.get<CleanUpHealth>();
  if (!jobs.empty() || health.covered < telling || !health.jobs_without_steps.empty())
    return {"not seen, but the exported steps are too few to tell"};
  return {fmt::format("no job has run {} in {}, and none is scheduled", join(family.programs, " or "),
                      counted(health.covered / one_day, "day")),
          true};
}

}  // namespace basiscope
