#pragma once

#include "jobs/case.hpp"
#include "jobs/finding.hpp"

/// The metrics, tables and charts of the jobs. A command chooses among them.
namespace basiscope {

inline constexpr Phrase jobs_section = say("Jobs");
inline constexpr Phrase load_section = say("Work processes");
inline constexpr Phrase housekeeping_section = say("Housekeeping");

/// Adds the metrics of the selected runs, and their chart by day.
void add_job_totals(const JobCase& jobs, Report& report);

/// Adds the tables "jobs" and "families", each ordered by total runtime. Returns the names in the first.
std::vector<std::string_view> add_statistics(const JobCase& jobs, Report& report);

/// Adds a runtime chart for the jobs of the worst findings, and then for the first of the `heaviest` jobs.
/// Points those findings at them.
void add_trends(const JobCase& jobs, const std::vector<std::string_view>& heaviest, JobFindings& findings,
                Report& report);

/// Gives `table` its columns and a row for each of `runs`, and adds it.
void add_run_table(Table table, const std::vector<const JobRun*>& runs, const Context& context,
                   Report& report);

/// Adds "runs": the selected runs, the latest first.
void add_selected_runs(const JobCase& jobs, Report& report);

/// Adds "failures": the latest cancelled runs.
void add_failures(const JobCase& jobs, Report& report);

/// Adds the steps, log messages, spool requests and application logs of the selected runs of one job.
void add_job_detail(const JobCase& jobs, Report& report);

/// Adds the latest run of each chain that has a selected job. For a single job, it also adds the latest of
/// them job by job.
void add_chains(const JobCase& jobs, Report& report);

/// Adds the timeline of the latest runs, whatever the filter, and one around each of the worst shortages
/// that it does not reach. Points the findings on shortages at them.
void add_timelines(const JobCase& jobs, JobFindings& findings, Report& report);

/// Adds the table of servers, their occupancy over time, and the heat map by hour and weekday.
void add_load_charts(const Context& context, Report& report);

/// Adds the metrics of the late starts.
void count_late_starts(const JobCase& jobs, Report& report);

/// Adds "late_starts": the longest delays, each with its cause.
void add_late_starts(const JobCase& jobs, Report& report);

}  // namespace basiscope
