#include "jobs/housekeeping.hpp"

#include <fmt/core.h>

#include "analysis/caution.hpp"
#include "analysis/schedule_words.hpp"
#include "facts/clean_up_health.hpp"
#include "facts/job_settings.hpp"
#include "facts/observed_retention.hpp"
#include "facts/retention_settings.hpp"
#include "jobs/failure_reason.hpp"
#include "rules/jobs.hpp"
#include "schedule/job_group.hpp"
#include "schedule/series.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

using Need = HousekeepingProgram::Need;

/// The jobs, or the owners of spool requests, that have most rows from `before` or earlier.
std::string left_behind(bool jobs, UtcTime before, const Facts& facts) {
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
  return join_some(top_names(rows, data), 5);
}

void add_missing(const ProgramHealth& health, const Context& context, Report& report) {
  const HousekeepingProgram& program = *health.program;
  const CleanUpHealth& all = context.facts.get<CleanUpHealth>();
  Severity severity = program.need == Need::important ? Severity::warning : Severity::info;
  const std::vector<std::string>& unknown = all.jobs_without_steps;
  if (program.cleans && unknown.empty()) severity = Severity::critical;
  const std::string since =
      health.last_start
          ? fmt::format("It last ran at {}, and no run is planned", context.at(health.last_start))
          : fmt::format("No job has run it in the {} that the step data covers",
                        format_days(Days::of(all.covered)));
  report.findings.push_back(
      {rules::housekeeping_missing,
       severity,
       health.name,
       fmt::format("It {} and should run {}. {}.", program.purpose.text(), format_period(program.period),
                   since),
       {{"covered_days", say("Step data covers"), Days::of(all.covered)},
        {"period_s", say("Standard period"), Value::seconds(program.period)},
        {"standard_job", say("Standard job"), program.standard_job},
        {"alternative", say("Also looked for"), program.alternative},
        {"last_start", say("Last run"), context.time(health.last_start)}},
       fmt::format("Check in SM37 that no job runs it, in case the export was filtered. Then schedule the "
                   "standard job {} in SM36; on S/4HANA, see SJOBREPO.{}",
                   program.standard_job,
                   !program.cleans ? "" : " Agree the retention with audit before its first run.") +
           caution_for(program.cleans, context.facts)});
  if (unknown.empty()) return;
  report.findings.back().summary +=
      fmt::format(" But TBTCP lacks the steps of {}, which may run it.", join_some(unknown, 3));
}

void add_failing(const ProgramHealth& health, const Context& context, Report& report) {
  const HousekeepingProgram& program = *health.program;
  const Snapshot& data = context.data;
  const std::string job = data.text(health.failure->name);
  const std::string reason = failure_reason(*health.failure, data);
  report.findings.push_back(
      {rules::housekeeping_failing,
       program.need == Need::important && health.streak > 1 ? Severity::critical : Severity::warning,
       health.name,
       fmt::format("It {}, but {} of job {} cancelled.{}", program.purpose.text(),
                   health.streak == 1 ? "the latest run"
                                      : fmt::format("the last {} runs", format_count(health.streak)),
                   job + (health.streak == 1 ? " was" : " were"),
                   reason.empty() ? "" : " The log says: " + reason + '.'),
       {{"job", say("Job"), job},
        {"client", say("Client"), context.text(data.definition(*health.failure).client)},
        {"failures_in_a_row", say("Cancelled in a row"), health.streak},
        {"last_failure", say("Latest failure"), context.time(health.failure->when())},
        {"last_success", say("Latest success"),
         health.last_success != nullptr ? context.time(health.last_success->when()) : Value()},
        {"reason", say("Reason in the log"), reason}},
       fmt::format("Read the log of {} in SM37, and any dump in ST22. Fix the cause, then run it once to "
                   "clear the backlog.",
                   job) +
           caution_for(program.cleans, context.facts),
       static_cast<double>(health.streak)});
}

void add_ineffective(const ProgramHealth& health, const Context& context, Report& report) {
  const Area area = *health.program->cleans;
  const bool jobs = area == Area::jobs;
  const ObservedRetention* const seen = observed_retention(context.facts, area);
  const double stated = stated_days(context.facts, area);
  const bool plausible = seen->typical.count <= context.facts.thresholds[longest_retention_days];
  std::string expected = plausible ? "the rest reach back only " + format_days(seen->typical)
                                   : "the standard keeps two weeks or less";
  if (stated > 0) expected = "the config says that it keeps " + format_days({stated});
  report.findings.push_back(
      {rules::housekeeping_ineffective,
       Severity::warning,
       health.name,
       fmt::format("It finishes, but {} of {} are older than {}, while {}.", format_count(health.old_rows),
                   counted(seen->rows_from_age(0), jobs ? "ended job" : "spool request"),
                   format_days(health.limit), expected),
       {{"old_rows", say("Rows left"), health.old_rows},
        {"limit_days", say("Older than"), health.limit},
        {"retention_days", say("Retention of most rows"), seen->typical},
        {"oldest_days", say("Oldest row"), seen->oldest},
        {"left_behind", jobs ? "Jobs with most old rows" : "Owners of most old rows",
         left_behind(jobs, context.facts.as_of.of(area) - health.limit.seconds(), context.facts)},
        {"last_success", say("Latest success"), context.time(health.last_success->when())}},
       fmt::format("In SM37, open the variant of job {} and see which {} it leaves out. If they are not "
                   "kept on purpose, widen it.",
                   context.data.text(health.last_success->name),
                   jobs ? "names, users, clients or statuses" : "owners, clients or requests") +
           caution_for(area, context.facts),
       0,
       jobs ? "jobs_by_day" : "spool_by_day"});
}

}  // namespace

void audit_housekeeping(const Context& context, Report& report, std::optional<Area> only) {
  constexpr std::array state_words{"ok",      "scheduled", "ineffective", "failing",
                                   "missing", "stopped",   "not known"};
  const CleanUpHealth& all = context.facts.get<CleanUpHealth>();
  if (all.programs.empty()) {
    report.gaps.push_back(gap("Do the clean-up programs run?",
                              context.data.has(TableId::steps) ? TableId::jobs : TableId::steps));
    return;
  }
  Table table{"housekeeping",
              housekeeping_section,
              say("Standard clean-up programs"),
              {{"program", say("Program")},
               {"state", say("State")},
               {"purpose", say("What it does")},
               {"period", say("Standard period")},
               {"runs", say("Runs"), Unit::count},
               {"last_success", say("Latest success"), Unit::time},
               {"jobs", say("Jobs")}},
              fmt::format("Found by program, not by job name. The step data covers {}; a program counts as "
                          "missing only after about two of its periods.",
                          format_days(Days::of(all.covered)))};
  for (const ProgramHealth& health : all.programs) {
    const HousekeepingProgram& program = *health.program;
    if (only && program.cleans != only) continue;
    if (health.state == ProgramHealth::State::missing) add_missing(health, context, report);
    if (health.state == ProgramHealth::State::failing) add_failing(health, context, report);
    if (health.state == ProgramHealth::State::ineffective) add_ineffective(health, context, report);
    table.rows.push_back(
        {health.name, state_words[static_cast<std::size_t>(health.state)], program.purpose,
         format_period(program.period), health.ended,
         health.last_success != nullptr ? context.time(health.last_success->when()) : Value(),
         join_some({health.jobs.begin(), health.jobs.end()}, 3)});
  }
  report.add(std::move(table));
}

}  // namespace basiscope
