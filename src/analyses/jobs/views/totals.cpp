#include <numeric>

#include "jobs/survey.hpp"
#include "jobs/views/views.hpp"

namespace basiscope {
namespace {

std::int64_t count_steps(const Snapshot& data, const Selection& selection) {
  std::int64_t steps = 0;
  const auto add = [&](std::span<const JobStep> some) {
    for (const JobStep& step : some) steps += step.weight;
  };
  if (selection.is_everything()) {
    add(data.steps);
  } else {
    selection.for_each([&](const JobRun& run) { add(own_steps_of(run, data)); });
  }
  return steps;
}

void add_runs_by_day(const RunTotals& totals, Report& report) {
  constexpr std::int64_t most_days = 120;
  const auto runs_on = [&](std::int64_t day) { return totals.by_day[static_cast<std::size_t>(day)]; };
  const auto is_empty = [&](std::int64_t day) { return runs_on(day).finished + runs_on(day).aborted == 0; };
  std::int64_t last = std::ssize(totals.by_day) - 1;
  while (last >= 0 && is_empty(last)) --last;
  Chart chart{{"jobs_by_day",
               jobs_section,
               say("Runs by the day on which they ended"),
               {{"day", say("Day"), Unit::date},
                {"finished", say("Finished"), Unit::count},
                {"aborted", say("Cancelled"), Unit::count}}}};
  std::int64_t older = 0;
  for (std::int64_t day = 0; day <= last; ++day) {
    if (day <= last - most_days) {
      older += runs_on(day).finished + runs_on(day).aborted;
    } else if (!chart.rows.empty() || !is_empty(day)) {
      chart.rows.push_back({Value::date(day), runs_on(day).finished, runs_on(day).aborted});
    }
  }
  if (older > 0)
    chart.note = say("The last {days} days. {runs:# run is|# runs are} older.", most_days, older);
  report.add(std::move(chart));
}

}  // namespace

void add_job_totals(const JobCase& jobs, Report& report) {
  const Snapshot& data = jobs.context.data;
  const Selection& selection = jobs.selection;
  const RunTotals& totals = jobs.get<Survey>().totals;

  const auto add = [&](NamedValue fact, bool headline = false) {
    report.metrics.push_back(
        {std::move(fact), jobs_section, headline ? Metric::Rank::headline : Metric::Rank::detail});
  };
  add({"jobs.rows", say("Job runs"),
       std::accumulate(totals.by_status.begin(), totals.by_status.end(), std::int64_t{0})},
      true);
  add({"jobs.names", say("Job names"), std::ssize(selection.jobs())}, true);
  if (data.has(TableId::steps))
    add({"jobs.steps", say_as("of a job", "Steps"), count_steps(data, selection)});
  for (const JobStatusInfo& info : job_statuses) {
    add({"jobs.status." + std::string(info.id), info.label, totals.of(info.status)},
        info.status == JobStatus::aborted);
  }
  add({"jobs.runtime_total_s", say("Total runtime"),
       when(totals.timed > 0 || totals.ended() == 0, Value::seconds(totals.runtime))});
  add_runs_by_day(totals, report);
}

}  // namespace basiscope
