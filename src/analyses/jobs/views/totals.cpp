#include "jobs/views/totals.hpp"

#include <fmt/core.h>

#include "facts/job_settings.hpp"

namespace basiscope {
namespace {

struct DayCount {
  std::int64_t finished = 0;
  std::int64_t aborted = 0;
};

struct RunTotals {
  std::array<std::int64_t, job_statuses.size()> by_status{};
  std::int64_t rows = 0;
  std::int64_t timed = 0;
  std::int64_t clock_ambiguous = 0;
  Seconds runtime = 0;
  /// By days since 1970.
  std::vector<DayCount> by_day = std::vector<DayCount>(static_cast<std::size_t>(LocalTime::max().day()) + 1);

  std::int64_t of(JobStatus status) const { return by_status[static_cast<std::size_t>(status)]; }
  std::int64_t ended() const { return of(JobStatus::finished) + of(JobStatus::aborted); }

  void add(const JobRun& run, const Snapshot& data) {
    rows += run.weight;
    by_status[static_cast<std::size_t>(run.status)] += run.weight;
    if (run.has_runtime()) {
      timed += run.weight;
      runtime += run.runtime() * run.weight;
      clock_ambiguous += run.clock_ambiguous ? run.weight : 0;
    }
    if (const UtcTime last = std::max(run.start, run.end); last && has_ended(run.status)) {
      DayCount& day = by_day[static_cast<std::size_t>(data.local(last).day())];
      (run.status == JobStatus::finished ? day.finished : day.aborted) += run.weight;
    }
  }
};

std::int64_t count_steps(const Snapshot& data, const Selection& selection) {
  std::int64_t steps = 0;
  const auto add = [&](std::span<const JobStep> some) {
    for (const JobStep& step : some) steps += step.weight;
  };
  if (selection.is_everything()) {
    add(data.steps);
  } else {
    selection.for_each([&](const JobRun& run) { add(records_of(data.steps, run.key())); });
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
    chart.note = fmt::format("The last {} days. {} older.", most_days, counted(older, "run is", "runs are"));
  report.add(std::move(chart));
}

}  // namespace

void add_job_totals(const Context& context, const Selection& selection, Report& report) {
  const Snapshot& data = context.data;
  RunTotals totals;
  selection.for_each([&](const JobRun& run) { totals.add(run, data); });

  const auto add = [&](NamedValue fact, bool headline = false) {
    report.metrics.push_back(
        {std::move(fact), jobs_section, headline ? Metric::Rank::headline : Metric::Rank::detail});
  };
  add({"jobs.rows", say("Job runs"), totals.rows}, true);
  add({"jobs.names", say("Job names"), std::ssize(selection.jobs())}, true);
  if (data.has(TableId::steps)) add({"jobs.steps", say("Steps"), count_steps(data, selection)});
  for (const JobStatusInfo& info : job_statuses) {
    add({fmt::format("jobs.status.{}", info.id), info.label, totals.of(info.status)},
        info.status == JobStatus::aborted);
  }
  add({"jobs.runtime_total_s", say("Total runtime"),
       when(totals.timed > 0 || totals.ended() == 0, Value::seconds(totals.runtime))});
  add_runs_by_day(totals, report);

  if (totals.timed > 0 && totals.timed < totals.ended()) {
    report.assumptions.push_back(
        fmt::format("{} no start or end time, and no part in the runtimes.",
                    counted(totals.ended() - totals.timed, "ended run has", "ended runs have")));
  }
  if (totals.clock_ambiguous > 0) {
    report.assumptions.push_back(fmt::format(
        "{} the hour that comes twice when summer time ends. The shortest possible runtime is taken.",
        counted(totals.clock_ambiguous, "run touches", "runs touch")));
  }
}

}  // namespace basiscope
