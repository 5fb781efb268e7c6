#include "checks/jobs.hpp"
#include "jobs/failure_reason.hpp"
#include "jobs/outcomes.hpp"

namespace basiscope {
namespace {

/// Runs of one name may do different work, so a night of failures matters.
std::optional<JobFinding> check_many_failures(const WorkCase& job) {
  constexpr std::int64_t many = 10;
  const Context& context = job.context;
  const Days window{job.value_of(failing_recent_days)};
  const JobRun* latest = nullptr;
  std::int64_t runs = 0;
  std::int64_t failures = 0;
  for (auto each = job.work.runs.rbegin(); each != job.work.runs.rend(); ++each) {
    const JobRun& run = **each;
    if (!has_ended(run.status)) continue;
    if (context.now - run.when() > window.seconds()) break;
    ++runs;
    if (run.status == JobStatus::aborted && failures++ == 0) latest = &run;
  }
  if (failures < 2 || (failures < many && failures * many < runs)) return std::nullopt;

  JobFinding finding =
      job.finding(rules::job_unreliable,
                  failures < many && job.is_private(*latest) ? Severity::info : Severity::warning, *latest);
  finding.summary =
      say("Its latest run finished, but {failures} of its {runs} runs in the last {days} were cancelled, the "
          "latest at {time}.",
          failures, runs, window, context.time(latest->when()));
  finding.add_evidence({{"recent_failures", say("Cancelled lately"), failures},
                        {"recent_runs", say("Runs in that time"), runs},
                        {"last_failure", say("Latest failure"), context.time(latest->when())},
                        {"job_count", say("Its job count"), latest->count.text()},
                        {"reason", say("Reason in the log"), failure_reason(*latest, context.data)}});
  finding.action =
      say("Read the logs of the cancelled runs in SM37. Ask its owner whether the later runs did the same "
          "work, or whether it must be repeated.");
  finding.to_do.when = context.data.local(latest->when());
  finding.impact = static_cast<double>(failures);
  return finding;
}

/// The longest row of cancelled runs that ended within the last day.
std::optional<JobFinding> check_outage(const WorkCase& job) {
  const Context& context = job.context;
  const std::vector<const JobRun*>& runs = job.work.runs;
  std::span<const JobRun* const> longest;
  for (auto end = runs.rbegin(); end != runs.rend() && context.now - (*end)->when() <= 2 * one_day;) {
    const auto begin =
        std::find_if(end, runs.rend(), [](const JobRun* run) { return run->status != JobStatus::aborted; });
    if (begin - end > std::ssize(longest) && context.now - last_seen(**end) <= one_day)
      longest = {begin.base(), end.base()};
    end = begin == end ? end + 1 : begin;
  }
  // A lock may cancel two runs of a frequent job, and the next does their work.
  const bool is_brief = longest.size() < 2 ||
                        (longest.size() < 3 && longest.back()->when() - longest.front()->when() < one_hour);
  if (is_brief || !longest.back()->when() || job.is_private(*longest.back())) return std::nullopt;
  JobFinding finding = job.finding(rules::job_unreliable, Severity::warning, *longest.back());
  const Message reason = failure_reason(*longest.back(), context.data);
  finding.summary =
      say("It works again, but {runs} runs in a row were cancelled from {from} to {to}.", longest.size(),
          context.time(longest.front()->when()), context.time(last_seen(*longest.back())))
          .add(log_says(reason));
  finding.add_evidence({{"failures_in_a_row", say("Cancelled in a row"), std::ssize(longest)},
                        {"last_failure", say("Latest failure"), context.time(longest.back()->when())},
                        {"reason", say("Reason in the log"), reason}});
  finding.action =
      say("Read the logs of the cancelled runs in SM37. Ask its owner whether the later runs have caught up "
          "with their work.");
  finding.to_do.when = finding.since = context.data.local(longest.front()->when());
  finding.impact = static_cast<double>(longest.size());
  return finding;
}

/// A later run of the same name need not have done the same work.
std::optional<JobFinding> check_critical_job(const WorkCase& job, const JobRun* failure) {
  const Context& context = job.context;
  const auto failed_lately = [&](const JobRun* run) {
    return run->status == JobStatus::aborted && context.now - last_seen(*run) <= one_day;
  };
  if (!failed_lately(failure) ||
      !duty_of(context.data.names[failure->name], context.facts.system.jobs.duties).critical)
    return std::nullopt;
  JobFinding finding = job.finding(rules::job_unreliable, Severity::warning, *failure);
  // It is not critical, since a later run has finished.
  finding.severity = Severity::warning;
  finding.summary =
      say("{runs:# run was|# runs were} cancelled within 24 hours, the latest at {time}. A later run has "
          "finished.",
          std::count_if(job.work.runs.begin(), job.work.runs.end(), failed_lately),
          context.time(failure->when()));
  finding.summary.add(log_says(failure_reason(*failure, context.data)));
  finding.to_do.when = context.data.local(failure->when());
  finding.evidence.push_back({"last_failure", say("Latest failure"), context.time(failure->when())});
  finding.action = say("The job is critical, so ask its owner whether the later run did the same work.");
  return finding;
}

std::optional<JobFinding> check_unreliable(const WorkCase& job) {
  if (job.work.cancelled.empty()) return std::nullopt;
  const Outcomes outcomes = latest_outcomes(job);
  if (is_failing_now(job, outcomes)) return std::nullopt;
  std::optional<JobFinding> finding = check_outage(job);
  if (!finding) finding = check_many_failures(job);
  return finding ? std::move(finding) : check_critical_job(job, job.work.cancelled.back());
}

}  // namespace

/// The job is not failing now, but within the last day three runs in a row were cancelled, or two that lay
/// an hour or more apart. It is also raised if many of its runs were cancelled within `failing_recent_days`:
/// at least two runs and a tenth of all, or at least ten runs. If the config calls the job critical, many
/// cancelled runs are critical, and a single one within 24 hours is a warning.
const Rule rules::job_unreliable{
    .id = "job.unreliable",
    .title = say("Job was cancelled repeatedly"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .thresholds = {&failing_recent_days},
    .is_about_jobs = true,
    .manual = "The job works now, but several of its recent runs were cancelled."};

const JobCheck checks::job_unreliable{.morning = say("failed earlier"), .on_work = check_unreliable};

}  // namespace basiscope
