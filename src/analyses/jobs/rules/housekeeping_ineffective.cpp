#include "analysis/caution.hpp"
#include "checks/jobs.hpp"
#include "facts/observed_retention.hpp"
#include "jobs/housekeeping.hpp"

namespace basiscope {
namespace {

/// The jobs, or the owners of spool requests, that have most rows from `before` or earlier.
Message left_behind(bool jobs, UtcTime before, const Facts& facts) {
  const Snapshot& data = facts.data;
  std::map<Name, std::int64_t> rows;
  if (jobs) {
    for (const JobRun& run : facts.present_runs()) {
      if (has_ended(run.status) && run.when() && std::max(run.start, run.end) <= before)
        rows[run.name] += run.weight;
    }
  } else {
    for (const SpoolRequest& request : data.spool) {
      if (request.created && request.created <= before && !is_kept_for_ever(request))
        rows[request.owner] += request.weight;
    }
  }
  return listed(top_names(rows, data), 5);
}

std::optional<JobFinding> check_ineffective_program(const ProgramHealth& health, const Context& context) {
  if (health.state != ProgramHealth::State::ineffective || !health.program->cleans) return std::nullopt;
  const Area area = *health.program->cleans;
  const bool jobs = area == Area::jobs;
  const ObservedRetention* const seen = observed_retention(context.facts, area);
  const double stated = stated_days(context.facts, area);
  const bool plausible = seen->typical.count <= context.facts.thresholds[longest_retention_days];
  JobFinding finding = finding_on_program(health, rules::housekeeping_ineffective, Severity::warning);
  const std::int64_t rows = seen->rows_from_age(0);
  finding.summary =
      jobs ? say("It finishes, but {old} of {all:# ended job|# ended jobs} are older than {limit}.",
                 health.old_rows, rows, health.limit)
           : say("It finishes, but {old} of {all:# spool request|# spool requests} are older than {limit}.",
                 health.old_rows, rows, health.limit);
  finding.summary.add(stated > 0  ? say("The config says that it keeps {days}.", Days{stated})
                      : plausible ? say("The rest reach back only {days}.", seen->typical)
                                  : say("The standard keeps two weeks or less."));
  finding.evidence = {
      {"old_rows", say("Rows left"), health.old_rows},
      {"limit_days", say("Older than"), health.limit},
      {"retention_days", say("Retention of most rows"), seen->typical},
      {"oldest_days", say("Oldest row"), seen->oldest},
      {"left_behind", jobs ? say("Jobs with most old rows") : say("Owners of most old rows"),
       left_behind(jobs, context.facts.as_of.of(area) - health.limit.seconds(), context.facts)},
      {"last_success", say("Latest success"), context.time(health.last_success->when())}};
  const Value job = context.text(health.last_success->name);
  finding.action = jobs ? say("In SM37, open the variant of job {job} and see which names, users, clients or "
                              "statuses it leaves out.",
                              job)
                        : say("In SM37, open the variant of job {job} and see which owners, clients or "
                              "requests it leaves out.",
                              job);
  finding.action.add(say("If they are not kept on purpose, widen it.")).add(caution_for(area, context.facts));
  finding.chart = jobs ? "jobs_by_day" : "spool_by_day";
  return finding;
}

}  // namespace

/// The program that deletes old jobs or old spool requests finishes, but it leaves old rows behind: at least
/// ten rows, and at least 1 % of all. A row is old if it has twice the age that most rows reach, and at
/// least 28 days, or if it is older than `longest_retention_days`. If you state `job_retention_days` or
/// `spool_retention_days`, a row is old two days after that retention. If all jobs of one class or one name
/// are kept longer, up to `longest_retention_days`, that is taken as your choice, and they do not count. The
/// finding is a warning.
const Rule rules::housekeeping_ineffective{
    .id = "housekeeping.ineffective",
    .title = say("Housekeeping leaves old rows"),
    .area = "jobs",
    .link = {say("Open its runs"), "runs?program={subject}"},
    .thresholds = {&job_retention_days, &spool_retention_days, &longest_retention_days},
    .manual =
        "The clean-up of jobs or spool finishes, but leaves old rows behind. basiscope takes the retention "
        "from the data. You can state it with `job_retention_days` and `spool_retention_days`."};

const JobCheck checks::housekeeping_ineffective{.morning = not_in_the_morning,
                                                .on_program = check_ineffective_program};

}  // namespace basiscope
