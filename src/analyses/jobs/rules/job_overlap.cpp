#include <fmt/core.h>

#include "jobs/check.hpp"
#include "rules/jobs.hpp"
#include "sap/clock_changes.hpp"

namespace basiscope {

const Rule rules::job_overlap{
    .id = "job.overlap",
    .title = say("Job overlaps itself"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .is_about_jobs = true,
    .manual =
        "A run began while an earlier one was active. Runs planned within a minute of each other count as "
        "parallel on purpose, and a late start of the first is no overlap."};

std::optional<Finding> check_overlap(const SeriesCase& job) {
  // The other kinds run side by side on purpose.
  if (job.habit.period == 0 && job.habit.kind != JobKind::ad_hoc) return std::nullopt;
  const Context& context = job.context;
  UtcTime busy_until;
  const JobRun* holder = nullptr;
  const JobRun* latest = nullptr;
  std::int64_t overlaps = 0;
  Seconds longest = 0;
  for (const JobRun* run : job.series.runs) {
    const auto live = run->status == JobStatus::running ? job.running.find(run) : job.running.end();
    if (!run->has_runtime() && (live == job.running.end() || !live->second.holds_a_process())) continue;
    const UtcTime end =
        run->has_runtime() ? end_among_others(*run, context.data.zone) : std::max(context.now, run->start);
    // Runs that are launched together, or under names of their own, are parallel on purpose. Those that
    // meet only because the first started late are the fault of that delay.
    const Seconds apart = run->start < busy_until ? std::abs(slot_of(*run) - slot_of(*holder)) : 0;
    // In an hour that came twice, runs only seem to meet.
    if (apart >= one_minute && run->name == holder->name && !may_come_twice(run->start, context.data.zone) &&
        !may_come_twice(holder->start, context.data.zone) &&
        least_time_between(holder->start, busy_until, context.data) > apart) {
      ++overlaps;
      latest = run;
      longest = std::max(longest, std::min(end, busy_until) - run->start);
    }
    if (end > busy_until) {
      busy_until = end;
      holder = run;
    }
  }
  if (latest == nullptr || job.is_private(*latest)) return std::nullopt;

  const bool recent = context.now - latest->start <= (overlaps > 1 ? one_week : one_day);
  Finding finding = job.finding(rules::job_overlap,
                                job.habit.period > 0 && recent ? Severity::warning : Severity::info, *latest);
  finding.summary = fmt::format("{} began while an earlier one was still active, the latest at {}.",
                                counted(overlaps, "run"), context.at(latest->start));
  if (job.habit.period > 0) finding.summary += fmt::format(" It starts {}.", format_period(job.habit.period));
  finding.evidence.insert(
      finding.evidence.end(),
      {{"overlaps", say("Overlapping runs"), overlaps},
       {"longest_overlap_s", say("Longest overlap"), Value::seconds(longest)},
       {"latest", say("Latest overlap"), context.time(latest->start)},
       {"period_s", say("Period"), when(job.habit.period > 0, Value::seconds(job.habit.period))}});
  finding.action =
      say("Ask its owner whether two runs may work on the data at once. If not, give it a period above its "
          "longest runtime in SM37, "
          "and check that it is not scheduled twice.");
  finding.impact = static_cast<double>(overlaps);
  return finding;
}

}  // namespace basiscope
