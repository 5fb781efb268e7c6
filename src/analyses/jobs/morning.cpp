#include "jobs/morning.hpp"

#include <fmt/format.h>

#include "jobs/analyse.hpp"
#include "rules/jobs.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

struct Trouble {
  Rule rule;
  std::string_view what;
  /// The evidence that says since when.
  std::string_view since;
};

const auto troubles = std::to_array<Trouble>({{rules::job_chain_blocked, "failed", "last_failure"},
                                              {rules::job_failing, "failed", "last_failure"},
                                              {rules::housekeeping_failing, "failed", "last_failure"},
                                              {rules::job_unreliable, "failed earlier", "last_failure"},
                                              {rules::job_missed_run, "did not run", "first_missed"},
                                              {rules::job_overdue, "did not start", "planned"},
                                              {rules::job_deadline, "deadline", "deadline"},
                                              {rules::job_stale_running, "died", "start"},
                                              {rules::job_suspect_running, "may be dead", "start"},
                                              {rules::job_long_running, "runs long", "start"},
                                              {rules::job_slowing, "slower", "slow_since"},
                                              {rules::job_saturation, "no process", "latest"},
                                              {rules::job_silence, "no job ran", ""},
                                              {rules::job_common_cause, "many jobs", ""}});

const Trouble* trouble_of(const Finding& finding) {
  const auto found = std::find_if(troubles.begin(), troubles.end(),
                                  [&](const Trouble& each) { return each.rule.id == finding.rule.id; });
  return found == troubles.end() ? nullptr : &*found;
}

void add_last_day(const Context& context, const Selection& selection, Report& report) {
  std::int64_t ended = 0;
  std::int64_t cancelled = 0;
  selection.for_each([&](const JobRun& run) {
    if (!has_ended(run.status) || context.now - std::max(run.when(), run.end) > one_day) return;
    ended += run.weight;
    cancelled += run.status == JobStatus::aborted ? run.weight : 0;
  });
  report.metrics = {
      {{"jobs.ended_last_day", say("Ended in 24 h"), ended}, jobs_section, Metric::Rank::headline},
      {{"jobs.aborted_last_day", say("Of them cancelled"), cancelled}, jobs_section, Metric::Rank::headline}};
}

}  // namespace

void analyse_morning(const Context& context, const JobSettings& settings, const JobFilter& filter,
                     Report& report) {
  analyse_jobs(context, settings, filter, report);
  const std::string yesterday = context.time(context.now - one_day).exact();
  std::erase_if(report.findings, [&](const Finding& finding) {
    if (finding.rule.id == rules::job_saturation.id) return finding.fact("latest").exact() < yesterday;
    if (finding.rule.id == rules::job_silence.id)
      return Value(finding.focus.to).exact() < yesterday && finding.severity == Severity::info;
    return finding.severity == Severity::info || trouble_of(finding) == nullptr;
  });
  std::erase_if(report.tables, [](const Table& table) { return table.id != "deadlines"; });
  report.charts.clear();
  add_last_day(context, Selection(context, filter), report);
  report.is_brief = true;
  report.main_tables = {brief_table};
}

void add_morning_list(Report& report) {
  constexpr std::size_t rows_of_a_page = 12;
  Table table{brief_table,
              jobs_section,
              say("To do, most urgent first"),
              {{"severity", say("Severity")},
               {"what", say("What")},
               {"job", say("Job")},
               {"owner", say("Owner")},
               {"why", say("Why")},
               {"waiting", say("Waiting for it")},
               {"time", say("When"), Unit::time, true}}};
  table.printed_rows = rows_of_a_page;
  for (const Finding& finding : report.findings) {
    // A deadline has an owner of its own to tell.
    if (!finding.under.empty() && finding.rule.id != rules::job_deadline.id) continue;
    const Trouble& trouble = *trouble_of(finding);
    const Value state = finding.fact("state");
    std::string why = finding.summary;
    if (finding.rule.id == rules::job_chain_blocked.id)
      why = fmt::format("Its run of {} was cancelled. {}", finding.fact("last_failure").display(),
                        finding.fact("reason").exact());
    table.rows.push_back({id_of(finding.severity),
                          std::string(trouble.what) + (state.empty() ? "" : ' ' + state.exact()),
                          finding.subject, finding.fact("owner"), trim(why), finding.fact("blocked"),
                          finding.fact(trouble.since)});
  }
  report.tables.insert(report.tables.begin(), std::move(table));
}

}  // namespace basiscope
