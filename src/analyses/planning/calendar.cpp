#include "planning/calendar.hpp"

#include <algorithm>
#include <cmath>

#include "facts/amount.hpp"
#include "facts/complete_runs.hpp"
#include "planning/day_names.hpp"
#include "schedule/job_group.hpp"
#include "schedule/occupancy.hpp"
#include "schedule/work.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr Phrase calendar_section = say("Calendar");
constexpr std::array basis_labels{say("its period"),      say("released"), say("its pattern"),
                                  say("its predecessor"), say("ad hoc"),   say("active")};

/// The mean number of busy processes in each hour of a time.
class HourlyLoad {
 public:
  explicit HourlyLoad(Interval time)
      : from_(time.from - time.from.seconds() % one_hour),
        time_(time),
        hours_(static_cast<std::size_t>((time.to - from_) / one_hour + 1)) {}

  void add(Interval busy) {
    const Seconds to = std::min(busy.to, time_.to) - from_;
    for (Seconds at = std::max(busy.from, time_.from) - from_; at < to; at += one_hour - at % one_hour)
      hours_[static_cast<std::size_t>(at / one_hour)] +=
          ratio(std::min(to - at, one_hour - at % one_hour), one_hour);
  }
  UtcTime start_of(std::size_t hour) const { return from_ + static_cast<Seconds>(hour) * one_hour; }
  const std::vector<double>& hours() const { return hours_; }

 private:
  UtcTime from_;
  Interval time_;
  std::vector<double> hours_;
};

/// Projects the latest days from those before them, of which it needs a week.
void add_back_test(const Context& context, Report& report) {
  constexpr Seconds near = 15 * one_minute;
  const Snapshot& data = context.data;
  const UtcTime end = std::min(context.now, data.last_job_activity);
  const Seconds days = std::min<Seconds>(
      7, (end - std::max(context.facts.get<runs_complete_from>(), start_of_all_classes(data))) / one_day - 7);
  if (days < 1)
    return report.assumptions.push_back(
        say("The export has under eight complete days, so the calendar is not tested on it."));
  const Interval held_out{end - days * one_day, end};
  std::map<Name, std::string> jobs;
  const auto job_of = [&](Name name) -> const std::string& {
    const auto [known, is_new] = jobs.try_emplace(name);
    if (is_new)
      known->second =
          pattern_of(data.names[name]).dated ? pattern_of(data.names[name]).text : data.text(name);
    return known->second;
  };
  std::map<std::string, std::multiset<UtcTime>> real;
  HourlyLoad real_load(held_out);
  std::int64_t real_runs = 0;
  for (const JobRun& run : data.runs) {
    if (!run.start || !run.is_exact() || slot_of(run) <= held_out.from) continue;
    real[job_of(run.name)].insert(slot_of(run));
    real_load.add({run.start, run.end ? run.end : run.start});
    ++real_runs;
  }
  HourlyLoad load(held_out);
  std::int64_t expected = 0;
  std::int64_t came = 0;
  for (const ExpectedRun& run : project_runs(context.facts, held_out, false)) {
    load.add(run.busy);
    if (!run.is_foreseen()) continue;
    ++expected;
    std::multiset<UtcTime>& starts = real[job_of(run.like->name)];
    if (const auto start = starts.lower_bound(run.busy.from - near);
        start != starts.end() && *start <= run.busy.from + near) {
      starts.erase(start);
      ++came;
    }
  }
  double error = 0;
  double all = 0;
  for (std::size_t hour = 0; hour < load.hours().size(); ++hour) {
    error += std::abs(load.hours()[hour] - real_load.hours()[hour]);
    all += real_load.hours()[hour];
  }
  report.add(Table{
      "calendar_backtest",
      calendar_section,
      say("Tested on the latest days, from those before them"),
      {{"days", say("Days"), Unit::count},
       {"expected_runs", say("Expected"), Unit::count},
       {"real_runs", say("Real"), Unit::count},
       {"came", say("Expected runs that came"), Unit::share},
       {"foreseen", say("Real runs foreseen"), Unit::share},
       {"load_error", say("Error of the hourly load"), Unit::share}},
      say("A run has come if its job was due within 15 minutes of the expected time."),
      {{days, expected, real_runs, Value::share(ratio(came, expected)), Value::share(ratio(came, real_runs)),
        when(all > 0, Value::share(error / std::max(all, 1e-9)))}}});
  report.main_tables.emplace_back("calendar_backtest");
}

/// Of all servers. Nothing unless the config or the operation modes give those of each.
std::optional<std::int64_t> stated_processes(const Occupancy& occupancy, LocalTime time) {
  std::optional<std::int64_t> processes;
  for (const ServerLoad& server : occupancy.servers()) {
    if (server.runs() == 0) continue;
    if (server.source != ServerLoad::Source::config && server.source != ServerLoad::Source::modes)
      return std::nullopt;
    processes = processes.value_or(0) + server.capacity.at(time);
  }
  return processes;
}

/// The hourly load is drawn only for all jobs, since that of a few says nothing of free processes.
void add_load(const Context& context, const std::vector<ExpectedRun>& runs, Interval time, bool is_of_all,
              Report& report) {
  struct Day {
    std::int64_t runs = 0;
    double busy_hours = 0;
    std::pair<double, Seconds> peak;
  };
  std::map<std::int64_t, Day> days;
  HourlyLoad load(time);
  for (const ExpectedRun& run : runs) {
    load.add(run.busy);
    if (run.is_foreseen()) ++days[context.data.local(run.busy.from).day()].runs;
  }
  Chart chart{{"calendar_load",
               calendar_section,
               say("Expected load"),
               {{"time", say("Time"), Unit::time}, {"busy", say("Busy processes"), Unit::number}},
               say("The mean of each hour, with as many ad hoc runs as last week.")},
              Chart::Kind::steps};
  const auto processes_at = [&](LocalTime moment) {
    return is_of_all ? stated_processes(context.facts.get<Occupancy>(), moment) : std::nullopt;
  };
  const bool has_processes = processes_at(context.data.local(time.from)).has_value();
  if (has_processes) chart.columns.push_back({"processes", say("Background processes"), Unit::count});
  for (std::size_t hour = 0; const double busy : load.hours()) {
    const LocalTime start = context.data.local(load.start_of(hour++));
    chart.rows.push_back({start, busy});
    if (has_processes) chart.rows.back().emplace_back(processes_at(start).value_or(0));
    Day& day = days[start.day()];
    day.busy_hours += busy;
    if (busy > day.peak.first) day.peak = {busy, start.time_of_day()};
  }
  Table table{"calendar_days",
              calendar_section,
              say("By day"),
              {{"day", say("Day"), Unit::date},
               {"weekday", say("Weekday")},
               {"runs", say("Runs"), Unit::count},
               {"busy_s", say("Work"), Unit::seconds},
               {"peak_hour", say("Busiest hour")},
               {"peak", say("Busy processes then"), Unit::number}}};
  if (has_processes) table.columns.push_back({"processes", say("Processes then"), Unit::count});
  for (const auto& [day, sums] : days) {
    table.rows.push_back({Value::date(day), day_name_of(LocalTime(day * one_day)), sums.runs,
                          Value::seconds(std::llround(sums.busy_hours * one_hour)),
                          when(sums.peak.first > 0, Value::clock(sums.peak.second)),
                          std::round(sums.peak.first * 10) / 10});
    if (has_processes)
      table.rows.back().push_back(
          when(sums.peak.first > 0, processes_at(LocalTime(day * one_day + sums.peak.second)).value_or(0)));
  }
  report.main_tables.push_back(table.id);
  report.add(std::move(table));
  if (is_of_all) report.add(std::move(chart));
}

}  // namespace

std::vector<ExpectedRun> coming_runs(const Context& context, Seconds length, Report& report) {
  const Snapshot& data = context.data;
  if (!data.has_job_field("STRTTIME") || !context.now ||
      !(data.has_job_field("ENDTIME") || data.has_job_field("DURATION")))
    throw Failure(
        {.cause = say("the export lacks the start or end times of runs"),
         .remedy = say("Export TBTCO with STRTDATE, STRTTIME, ENDDATE, ENDTIME, SDLSTRTDT, SDLSTRTTM "
                       "and the PRD fields.")});
  if (!data.has_job_field("SDLSTRTTM") || !data.has_job_field("PRDMINS"))
    report.gaps.push_back(gap(
        say("When are the jobs really planned? Their times are only learned from past runs."), TableId::jobs,
        say("SDLSTRTDT, SDLSTRTTM, PERIODIC, the PRD fields and CALENDARID, in all statuses")));
  if (context.now - context.facts.get<runs_complete_from>() < one_week - one_hour)
    report.warnings.push_back(
        {.cause = say("the export has under a week of runs, so weekends and weekly patterns are not known"),
         .remedy = say("Export at least 15 days.")});
  report.assumptions.emplace_back(say("Runs start when they are due, and take their usual time."));
  if (data.schedule.calendars.empty() && context.facts.system.jobs.calendars.empty())
    report.gaps.push_back(gap(
        say("Which of the coming days are holidays? Without a calendar, Monday to Friday count as workdays."),
        TableId::calendars));
  // Jobs go on as the export shows them, however long ago that was.
  const UtcTime known_until = std::min(context.now, AsOf(data).of(Area::jobs));
  std::vector<ExpectedRun> runs = project_runs(context.facts, {known_until, context.now + length}, true);
  std::erase_if(runs, [&](const ExpectedRun& run) {
    return run.busy.from <= context.now && run.busy.from + run.long_runtime <= context.now;
  });
  std::set<std::string> untimed;
  for (ExpectedRun& run : runs) {
    if (run.busy.from <= context.now) run.basis = ExpectedRun::Basis::active;
    if (run.lacks_runtime && run.basis != ExpectedRun::Basis::ad_hoc)
      untimed.insert(job_label(*run.like, data));
  }
  if (!untimed.empty())
    report.warnings.push_back(
        {.cause = say("no run of these jobs has finished, so their runtime is not known: {jobs}",
                      listed(untimed, 8)),
         .remedy = say("Ask their owners how long they take.")});
  return runs;
}

void analyse_calendar(const Context& context, const CalendarQuestion& question, Report& report) {
  const Snapshot& data = context.data;
  std::vector<ExpectedRun> runs = coming_runs(context, question.days * one_day, report);
  std::map<Name, std::optional<std::string>> owners;
  std::erase_if(runs, [&](const ExpectedRun& run) {
    const auto [known, is_new] = owners.try_emplace(run.like->name);
    if (!is_new) return !known->second;
    const std::string owner = duty_of(data.names[run.like->name], context.facts.system.jobs.duties).owner;
    if (matches_any(question.names, data.names[run.like->name]) && matches_any(question.owners, owner))
      known->second = owner;
    return !known->second;
  });
  add_load(context, runs, {context.now, context.now + question.days * one_day},
           question.names.empty() && question.owners.empty(), report);
  std::erase_if(runs, [](const ExpectedRun& run) { return !run.is_foreseen(); });
  report.scrutiny.note_matches(std::ssize(runs));
  report.verdict =
      say("{runs:# run is|# runs are} expected in the next {days:# day|# days}.", runs.size(), question.days);
  report.metrics.push_back({{"schedule.expected_runs", say("Expected runs"), std::ssize(runs)},
                            calendar_section,
                            Metric::Rank::headline,
                            Metric::Basis::calculated});
  add_back_test(context, report);
  Table table{"calendar",
              calendar_section,
              say("Expected runs"),
              {{"expected_start", say("Start"), Unit::time},
               {"job", say("Job")},
               {"runtime_s", say("Usual runtime"), Unit::seconds},
               {"basis", say("Known from")},
               {"client", say("Client")},
               {"owner", say("Owner")}}};
  const std::size_t shown = std::min(runs.size(), context.row_limit);
  table.left_out = static_cast<std::int64_t>(runs.size() - shown);
  for (const ExpectedRun& run : std::span(runs).first(shown)) {
    table.rows.push_back({context.time(run.busy.from), job_label(*run.like, data),
                          when(!run.lacks_runtime, Value::seconds(run.busy.to - run.busy.from)),
                          basis_labels[static_cast<std::size_t>(run.basis)],
                          context.text(data.definition(*run.like).client),
                          owners[run.like->name].value_or("")});
  }
  report.main_tables.insert(report.main_tables.begin(), table.id);
  report.add(std::move(table));
}

}  // namespace basiscope
