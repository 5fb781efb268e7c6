#include <set>

#include "database/check.hpp"
#include "facts/clean_up_health.hpp"

namespace basiscope {

CleanUpSign clean_up_sign(const Context& context, const TableFamily& family) {
  constexpr Seconds telling = 13 * one_day;
  const Snapshot& data = context.data;
  if (family.programs.empty()) return {};
  if (!data.has(TableId::steps) || !data.has_jobs()) return {say("not known without TBTCO and TBTCP")};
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
  if (latest != nullptr) {
    const Value day = Value::date(data.local(latest->when()).day());
    return {latest->status == JobStatus::finished
                ? say("{job} finished on {day}", data.names[latest->name], day)
                : say("{job} was cancelled on {day}", data.names[latest->name], day)};
  }
  if (is_planned) return {say("scheduled")};
  if (!shows_all_programs(data)) return {say("not seen, but the job export is a selection")};
  const CleanUpHealth& health = context.facts.get<CleanUpHealth>();
  if (!jobs.empty() || health.covered < telling || !health.jobs_without_steps.empty())
    return {say("not seen, but the exported steps are too few to tell")};
  Message any = verbatim(family.programs.front());
  for (const std::string& other : std::span(family.programs).subspan(1))
    any = say("{one} or {other}", any, other);
  const std::int64_t days = health.covered / one_day;
  return {say("no job has run {programs} in {days} days, and none is scheduled", any, days), days, any};
}

}  // namespace basiscope
