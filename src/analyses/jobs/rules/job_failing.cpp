#include <fmt/core.h>

#include "jobs/check.hpp"
#include "jobs/failure_reason.hpp"
#include "rules/jobs.hpp"
#include "util/text.hpp"

namespace basiscope {

const Rule rules::job_failing{
    .id = "job.failing",
    .title = say("Job is failing"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .is_about_jobs = true,
    .manual =
        "Its latest run was cancelled, or it failed on three separate occasions in its last ten runs. The "
        "failure must lie within `failing_recent_days` 3 (twice that for several in a row) or one and a half "
        "periods. Critical from `failing_critical_runs` 3 in a row. A run that was cancelled before it "
        "started counts too."};

namespace {

/// The ends of a series, from the latest back.
struct Outcomes {
  static constexpr std::int64_t window = 10;

  const JobRun* last_failure = nullptr;
  const JobRun* streak_start = nullptr;
  const JobRun* last_success = nullptr;
  std::int64_t streak = 0;
  std::int64_t successes_since_failure = 0;
  /// Among the latest `window` runs.
  std::int64_t runs = 0;
  std::int64_t failures = 0;
  std::int64_t episodes = 0;
};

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

/// A failure stays current for a few days, and for a periodic job until its next run is well overdue.
bool is_current(const SeriesCase& job, const Outcomes& outcomes) {
  const Seconds recent = scaled(job.settings.failing_recent_days, one_day) * (outcomes.streak > 1 ? 2 : 1);
  const JobRun& failure = *outcomes.last_failure;
  return job.context.now - std::max(failure.when(), failure.end) <=
         std::max(recent, job.habit.period * 3 / 2);
}

/// SM37 shows no date for it, so it may be of any day that the list covers.
std::optional<Finding> check_cancelled_unstarted(const SeriesCase& job) {
  std::int64_t count = 0;
  const JobRun* cancelled = nullptr;
  for (const JobRun* run : job.series.runs) {
    if (run->when()) break;
    if (run->status == JobStatus::aborted && count++ == 0) cancelled = run;
  }
  if (cancelled == nullptr || !job.context.data.has_job_field("STRTTIME")) return std::nullopt;
  Finding finding = job.finding(rules::job_failing,
                                job.is_private(*cancelled) ? Severity::info : Severity::warning, *cancelled);
  finding.summary =
      counted(count, "run was", "runs were") + " cancelled before starting. The export does not say when.";
  finding.evidence.push_back({"unstarted", say("Cancelled before starting"), count});
  finding.action = say("Read the job log in SM37. Ask its owner whether the run must be made up.");
  return finding;
}

/// A later run of the same name need not have done the same work.
std::optional<Finding> check_critical_job(const SeriesCase& job, const JobRun* failure) {
  const Context& context = job.context;
  const auto failed_lately = [&](const JobRun* run) {
    return run->status == JobStatus::aborted && context.now - std::max(run->when(), run->end) <= one_day;
  };
  if (failure == nullptr || !failed_lately(failure) ||
      !duty_of(context.data.names[failure->name], job.settings.duties).critical)
    return std::nullopt;
  Finding finding = job.finding(rules::job_unreliable, Severity::info, *failure);
  const std::string reason = failure_reason(*failure, context.data);
  finding.severity = Severity::warning;
  finding.summary =
      fmt::format("{} cancelled within 24 hours, the latest at {}. A later run has finished.{}",
                  counted(std::count_if(job.series.runs.begin(), job.series.runs.end(), failed_lately),
                          "run was", "runs were"),
                  context.at(failure->when()), reason.empty() ? "" : " The log says: " + reason + '.');
  finding.evidence.push_back({"last_failure", say("Latest failure"), context.time(failure->when())});
  finding.action = say("The job is critical, so ask its owner whether the later run did the same work.");
  return finding;
}

std::string next_step(JobKind kind, const std::string& reason) {
  const std::string read = reason.empty() ? "Read the job log of that run in SM37, and any dump in ST22."
                           : contains(reason, "00 671")
                               ? "Read the dump of that time in ST22."
                               : "Take the log's message from SM37 to the job's owner.";
  switch (kind) {
    case JobKind::regular:
    case JobKind::month_end:
      return read +
             " Fix the cause. If an external scheduler starts the job, repeat the run there, so that what "
             "follows it starts too.";
    case JobKind::triggered:
      return read +
             " Fix the cause, then agree with the owner whether the run must be repeated: its event does "
             "not come again by itself.";
    case JobKind::shared:
      return read + " Many jobs have this name, so find by the job count which of them it was.";
    default:
      return read + " Fix the cause, then agree with the owner whether the failed runs must be repeated.";
  }
}

}  // namespace

std::optional<Finding> check_failing(const SeriesCase& job) {
  constexpr std::int64_t flaky_episodes = 3;
  const Outcomes outcomes = latest_outcomes(job.series);
  const bool flaky = outcomes.episodes >= flaky_episodes && outcomes.successes_since_failure <= 2;
  if (outcomes.last_failure == nullptr || (outcomes.streak == 0 && !flaky) || !is_current(job, outcomes)) {
    std::optional<Finding> unreliable = check_unreliable(job);
    if (!unreliable) unreliable = check_critical_job(job, outcomes.last_failure);
    return unreliable ? std::move(unreliable) : check_cancelled_unstarted(job);
  }

  const Context& context = job.context;
  const JobRun& failure = *outcomes.last_failure;
  const bool critical = static_cast<double>(outcomes.streak) >= job.settings.failing_critical_runs;
  const bool is_minor =
      job.is_private(failure) && (!critical || failure_kind(failure, context.data) == FailureKind::by_hand);
  Finding finding = job.finding(rules::job_failing,
                                is_minor   ? Severity::info
                                : critical ? Severity::critical
                                           : Severity::warning,
                                failure);
  if (outcomes.streak > 1) {
    finding.summary = fmt::format("Its last {} runs were cancelled, the first of them at {}.",
                                  format_count(outcomes.streak), context.at(outcomes.streak_start->when()));
  } else if (flaky) {
    finding.summary = fmt::format("{} of its last {} runs were cancelled, the latest at {}.",
                                  outcomes.failures, outcomes.runs, context.at(failure.when()));
  } else {
    finding.summary = fmt::format("Its latest run, at {}, was cancelled{}.", context.at(failure.when()),
                                  failure.start ? "" : " before it started");
  }
  std::string reason = failure_reason(failure, context.data);
  if (!reason.empty()) finding.summary += " The log says: " + reason + '.';
  finding.evidence.insert(
      finding.evidence.end(),
      {{"failures_in_a_row", say("Cancelled in a row"), outcomes.streak},
       {"recent_failures", fmt::format("Cancelled among the last {}", outcomes.runs), outcomes.failures},
       {"last_failure", say("Latest failure"), context.time(failure.when())},
       {"job_count", say("Its job count"), failure.count.text()},
       {"last_success", say("Latest success"),
        outcomes.last_success != nullptr ? context.time(outcomes.last_success->when()) : Value()},
       {"reason", say("Reason in the log"), reason}});
  finding.action = is_minor ? "It was started ad hoc, so leave it to whoever scheduled it."
                            : next_step(job.habit.kind, reason);
  finding.since = context.data.local(std::max(failure.when(), failure.end));
  finding.impact = static_cast<double>(outcomes.streak * Outcomes::window + outcomes.failures);
  return finding;
}

}  // namespace basiscope
