#include "jobs/analyse.hpp"

#include <array>

#include "analysis/unjudged_rows.hpp"
#include "facts/observed_retention.hpp"
#include "jobs/check.hpp"
#include "jobs/housekeeping.hpp"
#include "jobs/load/saturation.hpp"
#include "jobs/views/chain_tables.hpp"
#include "jobs/views/detail.hpp"
#include "jobs/views/load_charts.hpp"
#include "jobs/views/run_lists.hpp"
#include "jobs/views/statistics.hpp"
#include "jobs/views/timeline.hpp"
#include "jobs/views/totals.hpp"
#include "jobs/views/trends.hpp"
#include "rules/jobs.hpp"
#include "util/parallel.hpp"

namespace basiscope {
namespace {

bool has_planned_starts(const Snapshot& data) {
  return data.has_job_field("STRTTIME") && (data.has_job_field("SDLSTRTTM") || data.has_job_field("DELAY"));
}

void add_job_gaps(const Snapshot& data, const RunningJobs& running, Report& report) {
  const auto ask = [&](bool open, Gap question) {
    if (open) report.gaps.push_back(std::move(question));
  };
  const bool timed =
      data.has_job_field("STRTTIME") && (data.has_job_field("ENDTIME") || data.has_job_field("DURATION"));
  ask(!timed, gap("How long do the jobs take, and which fail now?", TableId::jobs,
                  "STRTDATE, STRTTIME, ENDDATE and ENDTIME"));
  ask(!data.has_job_field("SDLSTRTTM"),
      gap(has_planned_starts(data) ? "Which jobs are overdue?" : "Which jobs start late or are overdue?",
          TableId::jobs, "SDLSTRTDT and SDLSTRTTM"));
  ask(timed && !data.has_job_field("REAXSERVER") && !data.has_job_field("BTCSYSREAX"),
      gap("Which server runs out of processes?", TableId::jobs, "REAXSERVER and WPNUMBER"));
  ask(!running.empty() && !data.has(TableId::processes),
      gap("Are the active jobs really running?", TableId::processes));
  const bool has_successors =
      std::any_of(data.definitions.begin(), data.definitions.end(),
                  [&](const JobDefinition& each) { return data.names[each.event] == "SAP_END_OF_JOB"; });
  ask(has_successors && data.job_links.empty(),
      gap("Which jobs wait for one that was cancelled?", TableId::jobs, "EVENTPARM"));
  const bool failing =
      std::any_of(report.findings.begin(), report.findings.end(),
                  [](const Finding& finding) { return finding.rule.id == rules::job_failing.id; });
  ask(failing && !data.has(TableId::log_table) && !data.has(TableId::log_list),
      gap("Why were the jobs cancelled?", TableId::log_list));
}

void analyse_load(const Context& context, const JobSettings& settings, const Selection& selection,
                  const JobFilter& filter, Report& report) {
  const Occupancy& occupancy = context.facts.get<Occupancy>();
  warn_of_unknown_servers(context.facts, report);
  const LoadProfile profile(occupancy, context.data.zone);
  const LateStarts& late = context.facts.get<LateStarts>();
  check_saturation(context, settings, selection, late, profile, report);
  add_processes_needed(context, settings, occupancy, report);
  if (!late.downtimes.empty() && context.data.coverage(TableId::jobs).has_all_outcomes() &&
      context.now - late.downtimes.back().to <= one_day)
    report.findings.push_back(silence_finding(late.downtimes.back(), context));
  add_timelines(context, occupancy, late, filter, report);
  add_load_charts(context, occupancy, profile, report);
  if (occupancy.window().from && has_planned_starts(context.data))
    add_late_starts(context, selection, occupancy, late, report);
}

void analyse_housekeeping(const Context& context, Report& report) {
  if (const ObservedRetention* retention = observed_retention(context.facts, Area::jobs)) {
    report.metrics.push_back(
        {{"jobs.retention_days", say("Job retention seen"), retention->typical}, housekeeping_section});
    report.metrics.push_back(
        {{"jobs.oldest_days", say("Oldest ended job"), retention->oldest}, housekeeping_section});
  }
  audit_housekeeping(context, report);
}

}  // namespace

void analyse_jobs(const Context& context, const JobSettings& settings, const JobFilter& filter,
                  Report& report) {
  const Snapshot& data = context.data;
  if (!data.has_jobs()) {
    report.gaps.push_back(gap("Which jobs fail, slow down or start late?", TableId::jobs));
    return;
  }
  const Selection selection(context, filter);
  const std::vector<JobGroup> families = find_job_groups(selection.jobs(), data.names);
  const RunningJobs& running = context.facts.get<RunningJobs>();
  note_process_lists(context.facts, report);

  const auto analyse_runs = [&] {
    add_job_totals(context, selection, report);
    check_jobs(context, settings, running, selection, families, report);
    add_trends(context, selection, families, add_statistics(context, selection, families, report), report);
    if (filter.active()) {
      add_selected_runs(context, selection, report);
    } else {
      add_failures(context, report);
    }
    if (!filter.job.empty()) add_job_detail(context, selection, report);
    const Chains& chains = context.facts.get<Chains>();
    check_chains(context, settings, chains, selection, report);
    check_deadlines(context, settings, selection, report);
    add_chains(context, chains, selection, !filter.job.empty(), report);
  };
  Report load;
  Report housekeeping;
  const std::array<std::function<void()>, 3> parts{
      [&] { analyse_load(context, settings, selection, filter, load); }, analyse_runs,
      [&] {
        if (!filter.active()) analyse_housekeeping(context, housekeeping);
      }};
  parallel_for(parts.size(), context.threads, [&](std::size_t part) { parts[part](); });
  add_job_gaps(data, running, report);
  check_unjudged_rows(data, Area::jobs, report);
  report.matched_rows += std::ssize(selection.jobs());
  report.is_checked = report.is_checked || (data.has_job_field("STRTTIME") &&
                                            std::any_of(data.runs.begin(), data.runs.end(),
                                                        [](const JobRun& run) { return run.is_exact(); }));
  report.may_miss_failures = data.has_unread_statuses;
  note_selection(data, TableId::jobs, report);
  if (std::none_of(data.runs.begin(), data.runs.end(),
                   [](const JobRun& run) { return run.status == JobStatus::aborted; }))
    note_lack_of_failures(data, TableId::jobs, report);
  report.add(std::move(load));
  report.add(std::move(housekeeping));
  group_by_cause(context, report);
}

}  // namespace basiscope
