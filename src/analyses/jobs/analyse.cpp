#include "jobs/analyse.hpp"

#include "analysis/unjudged_rows.hpp"
#include "checks/jobs.hpp"
#include "jobs/deadlines.hpp"
#include "jobs/housekeeping.hpp"
#include "jobs/limits.hpp"
#include "jobs/views/late_end.hpp"
#include "jobs/views/views.hpp"
#include "schedule/process_chains.hpp"
#include "util/parallel.hpp"

namespace basiscope {
namespace {

void add_run_views(const JobCase& jobs, JobFindings& findings, Report& report) {
  add_job_totals(jobs, report);
  add_trends(jobs, add_statistics(jobs, report), findings, report);
  if (jobs.filter.active()) {
    add_selected_runs(jobs, report);
  } else {
    add_failures(jobs, report);
  }
  add_late_end(jobs, report);
  if (!jobs.filter.job.empty()) add_job_detail(jobs, report);
  add_deadlines(jobs, report);
  add_chains(jobs, report);
}

void add_load_views(const JobCase& jobs, JobFindings& findings, Report& report) {
  add_timelines(jobs, findings, report);
  add_load_charts(jobs.context, report);
  count_late_starts(jobs, report);
  add_late_starts(jobs, report);
}

}  // namespace

void add_job_findings(const JobCase& jobs, JobFindings findings, Report& report) {
  const Snapshot& data = jobs.context.data;
  std::move(findings.begin(), findings.end(), std::back_inserter(report.findings));
  check_unjudged_rows(data, Area::jobs, report);
  if (!jobs.filter.active() && data.has_jobs()) ask_for_programs(jobs.context, report);
  report.scrutiny.note_check(!jobs.context.facts.get<ProcessChains>().runs.empty());
  report.scrutiny.note_check(
      data.has_job_field("STRTTIME") &&
      std::any_of(data.runs.begin(), data.runs.end(), [](const JobRun& run) { return run.is_exact(); }));
}

void analyse_jobs(const Context& context, const JobFilter& filter, Report& report) {
  if (!context.data.has_jobs() && !context.data.has_chain_logs()) {
    report.gaps.push_back(gap(say("Which jobs fail, slow down or start late?"), TableId::jobs));
    return;
  }
  const JobCase jobs(context, filter, {checks::of_jobs.begin(), checks::of_jobs.end()});
  JobFindings findings = run_checks(jobs);
  std::erase_if(findings, [](const JobFinding& each) { return each.is_only_excuse; });
  // Each part points the findings of different rules at its charts.
  Report load;
  parallel_for(2, context.threads, [&](std::size_t part) {
    if (part == 0) add_load_views(jobs, findings, load);
    if (part == 1) add_run_views(jobs, findings, report);
  });
  report.add(std::move(load));
  if (!filter.active()) add_housekeeping(context, report);
  note_limits(jobs, findings, report);
  add_job_findings(jobs, std::move(findings), report);
}

void draw_timeline(const Context& context, const JobFilter& filter, Report& report) {
  const JobCase jobs(context, filter);
  JobFindings none;
  add_timelines(jobs, none, report);
  if (filter.active()) add_selected_runs(jobs, report);
  add_late_starts(jobs, report);
  note_limits(jobs, none, report);
  report.layout = Layout::paper;
  report.key_parts = {"timeline", "late_starts", "runs"};
  report.main_tables = {filter.active() && !jobs.selection.jobs().empty() ? "runs" : "late_starts"};
}

}  // namespace basiscope
