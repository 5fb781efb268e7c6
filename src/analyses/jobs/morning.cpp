#include "jobs/morning.hpp"

#include "checks/jobs.hpp"
#include "jobs/analyse.hpp"
#include "jobs/deadlines.hpp"
#include "jobs/excuses.hpp"
#include "jobs/limits.hpp"
#include "jobs/views/views.hpp"

namespace basiscope {
namespace {

/// A rule of another module goes by its title.
Phrase morning_word_of(const Rule& rule) {
  for (std::size_t i = 0; i < rules::of_jobs.size(); ++i) {
    if (rules::of_jobs[i]->id == rule.id) return checks::of_jobs[i]->morning.what;
  }
  return rule.title;
}

Table morning_table(const char* id, Phrase title) {
  constexpr std::size_t rows_of_a_page = 12;
  return {.id = id,
          .section = jobs_section,
          .title = title,
          .columns = {{"severity", say("Severity")},
                      {"what", say("What")},
                      {"job", say("Job or subject")},
                      {"owner", say("Owner")},
                      {"why", say("Why")},
                      {"waiting", say("Waiting for it")},
                      {"time", say("When"), Unit::time, true},
                      {"rule_id", say("Rule id"), Unit::text, true},
                      {"runs", say("Runs"), Unit::count},
                      {"change", say("Change")}},
          .printed_rows = rows_of_a_page};
}

MorningEntry entry_of(const Finding& finding) {
  const ToDo& to_do = finding.to_do;
  return {severity_term(finding.severity),
          to_do.what.empty() ? morning_word_of(finding.rule) : to_do.what,
          finding.shown_subject(),
          to_do.owner,
          to_do.why.empty() ? finding.summary : to_do.why,
          to_do.waiting,
          to_do.when,
          finding.rule.id,
          {},
          to_do.change};
}

void add_last_day(const Context& context, const Selection& selection, Report& report) {
  std::int64_t ended = 0;
  std::int64_t cancelled = 0;
  selection.for_each([&](const JobRun& run) {
    if (!has_ended(run.status) || context.now - last_seen(run) > one_day) return;
    ended += run.weight;
    cancelled += run.status == JobStatus::aborted ? std::int64_t{run.weight} : 0;
  });
  report.metrics = {
      {{"jobs.ended_last_day", say("Ended in 24 h"), ended}, jobs_section, Metric::Rank::headline},
      {{"jobs.aborted_last_day", say("Of them cancelled"), cancelled}, jobs_section, Metric::Rank::headline}};
}

}  // namespace

void analyse_morning(const Context& context, const JobFilter& filter, Report& report) {
  std::vector<const JobCheck*> chosen;
  std::copy_if(checks::of_jobs.begin(), checks::of_jobs.end(), std::back_inserter(chosen),
               [](const JobCheck* check) { return !check->morning.what.empty(); });
  const JobCase jobs(context, filter, std::move(chosen));
  JobFindings findings = run_checks(jobs);
  note_limits(jobs, findings, report);
  // Only now is it known how severe each is, since a common cause can change that.
  const auto news_end = std::stable_partition(findings.begin(), findings.end(), [](const JobFinding& each) {
    return each.is_news.value_or(each.severity > Severity::info);
  });
  const JobFindings notes(news_end, findings.end());
  findings.erase(news_end, findings.end());
  Table excused = morning_table(excused_table, say("No finding, and why"));
  for (const MorningEntry& entry : excuses_of(jobs, findings, notes, report.scrutiny))
    excused.rows.push_back(entry.row());
  report.add(std::move(excused));
  add_job_findings(jobs, std::move(findings), report);
  add_deadlines(jobs, report);
  if (context.data.has_jobs()) add_last_day(context, jobs.selection, report);
  report.layout = Layout::brief;
  report.main_tables = {brief_table};
}

Table morning_list(const Report& report, bool with_systems) {
  Table list = morning_table(brief_table, say("To do, most urgent first"));
  if (with_systems) list.columns.insert(list.columns.begin(), {"system", say("System")});
  for (const Finding& finding : report.findings) {
    if (!finding.under.empty() && finding.rule.role != Rule::Role::separate) continue;
    Row& row = list.rows.emplace_back(entry_of(finding).row());
    if (with_systems) row.insert(row.begin(), finding.system);
  }
  return list;
}

void add_morning_list(Report& report) {
  report.tables.insert(report.tables.begin(), morning_list(report, false));

  Table excused = morning_table(excused_table, say("No finding, and why"));
  for (const Finding& finding : report.accepted) {
    MorningEntry entry = entry_of(finding);
    entry.severity = term("accepted", say("accepted"));
    entry.why.add(say("The config accepts it: {reason}", finding.accepted));
    excused.rows.push_back(entry.row());
  }
  if (const Table* runs = report.table(excused_table))
    excused.rows.insert(excused.rows.end(), runs->rows.begin(), runs->rows.end());
  std::erase_if(report.tables, [](const Table& table) { return table.id == excused_table; });
  excused.printed_rows = excused.rows.size();
  if (!excused.rows.empty()) report.tables.insert(report.tables.begin() + 1, std::move(excused));
  report.main_tables.clear();
  for (const char* id : {brief_table, resolved_table, excused_table, backlog_table}) {
    if (report.table(id) != nullptr) report.main_tables.emplace_back(id);
  }
}

}  // namespace basiscope
