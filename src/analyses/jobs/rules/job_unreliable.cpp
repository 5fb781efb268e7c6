#include <fmt/core.h>

#include "jobs/check.hpp"
#include "jobs/failure_reason.hpp"
#include "rules/jobs.hpp"

namespace basiscope {

const Rule rules::job_unreliable{
    .id = "job.unreliable",
    .title = say("Job was cancelled repeatedly"),
    .area = "jobs",
    .link = {say("Open the job and its runs"), "report/jobs?job={subject}"},
    .is_about_jobs = true,
    .manual =
        "It is not failing now, but at least two runs and a tenth of them, or ten runs, were cancelled "
        "within `failing_recent_days`; of a critical job, any run within 24 hours."};

std::optional<Finding> check_unreliable(const SeriesCase& job) {
  constexpr std::int64_t many = 10;
  const Context& context = job.context;
  const Days window{job.settings.failing_recent_days};
  const JobRun* latest = nullptr;
  std::int64_t runs = 0;
  std::int64_t failures = 0;
  for (auto each = job.series.runs.rbegin(); each != job.series.runs.rend(); ++each) {
    const JobRun& run = **each;
    if (!has_ended(run.status)) continue;
    if (context.now - run.when() > window.seconds()) break;
    ++runs;
    if (run.status == JobStatus::aborted && failures++ == 0) latest = &run;
  }
  if (failures < 2 || (failures < many && failures * many < runs)) return std::nullopt;

  const std::string reason = failure_reason(*latest, context.data);
  Finding finding =
      job.finding(rules::job_unreliable,
                  failures < many && job.is_private(*latest) ? Severity::info : Severity::warning, *latest);
  finding.summary = fmt::format(
      "Its latest run finished, but {} of its {} runs in the last {} were cancelled, the latest at {}.",
      format_count(failures), format_count(runs), format_days(window), context.at(latest->when()));
  finding.evidence.insert(finding.evidence.end(),
                          {{"recent_failures", say("Cancelled lately"), failures},
                           {"recent_runs", say("Runs in that time"), runs},
                           {"last_failure", say("Latest failure"), context.time(latest->when())},
                           {"job_count", say("Its job count"), latest->count.text()},
                           {"reason", say("Reason in the log"), reason}});
  finding.action = say(
      "Read the logs of the cancelled runs in SM37. Ask its owner whether the later runs did the same work, "
      "or "
      "whether it must be repeated.");
  finding.impact = static_cast<double>(failures);
  return finding;
}

}  // namespace basiscope
