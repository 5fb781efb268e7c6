#include "jobs/housekeeping.hpp"

#include "checks/jobs.hpp"
#include "facts/observed_retention.hpp"
#include "jobs/views/views.hpp"

namespace basiscope {
namespace {

void add_programs(const Context& context, std::optional<Area> only, Report& report) {
  constexpr std::array state_words{say("ok"),      say("scheduled"), say("ineffective"), say("failing"),
                                   say("missing"), say("stopped"),   say("not known")};
  const CleanUpHealth& all = context.facts.get<CleanUpHealth>();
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
              say("Found by program, not by job name. The step data covers {days}; a program counts as "
                  "missing only after about two of its periods.",
                  Days::of(all.covered))};
  for (const ProgramHealth& health : all.programs) {
    const HousekeepingProgram& program = *health.program;
    if (only && program.cleans != only) continue;

    table.rows.push_back(
        {health.name, state_words[static_cast<std::size_t>(health.state)], program.purpose,
         format_period(program.period), health.ended,
         health.last_success != nullptr ? context.time(health.last_success->when()) : Value(),
         listed(health.jobs, 3)});
  }
  report.add(std::move(table));
}

}  // namespace

JobFinding finding_on_program(const ProgramHealth& health, const Rule& rule, Severity severity) {
  // SAP's programs for the spool begin so.
  return {{.rule = rule,
           .severity = severity,
           .subject = health.name,
           .area = health.program->program.starts_with("RSPO") ? "spool" : "",
           .owner = rule.owner}};
}

void check_housekeeping(const Context& context, std::span<const JobCheck* const> chosen,
                        std::optional<Area> only, JobFindings& findings) {
  for (const ProgramHealth& health : context.facts.get<CleanUpHealth>().programs) {
    if (only && health.program->cleans != only) continue;
    for (const JobCheck* check : chosen) {
      if (check->on_program == nullptr) continue;
      if (std::optional<JobFinding> finding = check->on_program(health, context))
        findings.push_back(std::move(*finding));
    }
  }
}

void ask_for_programs(const Context& context, Report& report) {
  if (!context.facts.get<CleanUpHealth>().programs.empty()) return;
  report.gaps.push_back(gap(say("Do the clean-up programs run?"),
                            context.data.has(TableId::steps) ? TableId::jobs : TableId::steps));
}

void add_housekeeping(const Context& context, Report& report) {
  if (const ObservedRetention* retention = observed_retention(context.facts, Area::jobs)) {
    report.metrics.push_back(
        {{"jobs.retention_days", say("Job retention seen"), retention->typical}, housekeeping_section});
    report.metrics.push_back(
        {{"jobs.oldest_days", say("Oldest ended job"), retention->oldest}, housekeeping_section});
  }
  add_programs(context, {}, report);
}

void audit_housekeeping(const Context& context, Report& report, Area area) {
  JobFindings findings;
  check_housekeeping(context, checks::of_jobs, area, findings);
  std::move(findings.begin(), findings.end(), std::back_inserter(report.findings));
  ask_for_programs(context, report);
  add_programs(context, area, report);
}

}  // namespace basiscope
