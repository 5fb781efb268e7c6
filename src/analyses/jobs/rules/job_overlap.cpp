#include "checks/jobs.hpp"
#include "sap/clock_changes.hpp"

namespace basiscope {
namespace {

bool is_really_active(const JobRun& run, const Facts& facts) {
  if (run.status != JobStatus::running) return false;
  const RunningJobs& running = facts.get<RunningJobs>();
  return running.contains(&run) && running.at(&run).holds_a_process();
}

std::optional<JobFinding> check_overlap(const WorkCase& job) {
  // The other kinds run side by side on purpose.
  if (job.habit.kind == JobKind::triggered || job.habit.kind == JobKind::burst ||
      job.habit.kind == JobKind::shared)
    return std::nullopt;
  const Context& context = job.context;
  UtcTime busy_until;
  const JobRun* holder = nullptr;
  const JobRun* latest = nullptr;
  std::int64_t overlaps = 0;
  Seconds longest = 0;
  for (const JobRun* run : job.work.runs) {
    if (!run->has_runtime() && !is_really_active(*run, context.facts)) continue;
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
  JobFinding finding = job.finding(rules::job_overlap, Severity::info, *latest);
  // It is no more than a warning, even for a critical job.
  if (job.habit.period > 0 && recent) finding.severity = Severity::warning;
  finding.summary =
      say("{runs:# run|# runs} began while an earlier one was still active, the latest at {time}.", overlaps,
          context.time(latest->start));
  if (job.habit.period > 0) finding.summary.add(say("It starts {period}.", format_period(job.habit.period)));
  finding.add_evidence({{"overlaps", say("Overlapping runs"), overlaps},
                        {"longest_overlap_s", say("Longest overlap"), Value::seconds(longest)},
                        {"latest", say("Latest overlap"), context.time(latest->start)},
                        {"period_s", say_as("of a periodic job", "Period"),
                         when(job.habit.period > 0, Value::seconds(job.habit.period))}});
  finding.action =
      say("Ask its owner whether two runs may work on the data at once. If not, give it a period above its "
          "longest runtime in SM37, and check that it is not scheduled twice.");
  finding.impact = static_cast<double>(overlaps);
  return finding;
}

}  // namespace

/// A run of the job began while an earlier run was still active. Runs that were planned within a minute of
/// each other are taken as parallel on purpose, and do not count. Nor do runs that met only because the
/// first one started late. The finding is a warning if the job has a period and the overlap is recent:
/// within a day, or within a week if there were several. Otherwise it is a note.
const Rule rules::job_overlap{.id = "job.overlap",
                              .title = say("Job overlaps itself"),
                              .area = "jobs",
                              .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
                              .is_about_jobs = true,
                              .manual =
                                  "A run began while an earlier run was still active. Runs that were planned "
                                  "for the same minute do not count."};

const JobCheck checks::job_overlap{.morning = not_in_the_morning, .on_job = check_overlap};

}  // namespace basiscope
