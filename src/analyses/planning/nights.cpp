#include <algorithm>

#include "analysis/schedule_words.hpp"
#include "options/options.hpp"
#include "planning/comparison.hpp"
#include "planning/day_names.hpp"
#include "schedule/job_group.hpp"
#include "schedule/lanes.hpp"

namespace basiscope {
namespace {

/// The day on which the night of that time has begun.
std::int64_t night_of(UtcTime time, const Snapshot& data) {
  return (data.local(time) - one_day / 2).day();
}

/// Whether a run waited for a downtime, or for the jobs that were made up in the hour after it.
bool meets_downtime(const Placement& run, const Workload& workload) {
  return std::any_of(workload.batch.downtimes.begin(), workload.batch.downtimes.end(), [&](Interval down) {
    return run.busy.from >= down.from && run.due <= down.to + one_hour;
  });
}

/// The hour within `time` whose runs waited most for a process. Unknown if none waited.
UtcTime worst_hour(const std::vector<Placement>& placed, Interval time, const Workload& workload) {
  std::map<Seconds, Seconds> by_hour;
  for (std::size_t i = 0; i < placed.size(); ++i) {
    if (placed[i].delay() >= notable_delay && workload.is_counted(i, time) &&
        !meets_downtime(placed[i], workload))
      by_hour[placed[i].due.seconds() / one_hour] += placed[i].delay();
  }
  const auto worst = std::max_element(by_hour.begin(), by_hour.end(),
                                      [](const auto& a, const auto& b) { return a.second < b.second; });
  return worst == by_hour.end() ? UtcTime() : UtcTime(worst->first * one_hour);
}

/// From 18:00 to 08:00, and further if most waited before or after that.
Interval time_of_night(std::int64_t night, const Comparison& comparison) {
  const Snapshot& data = comparison.context.data;
  const Interval period = comparison.workload.period;
  if (night < night_of(period.from, data) || night > night_of(period.to, data))
    throw Failure(
        {.value = format_day(night),
         .cause = say("this night is not in the period that is replayed"),
         .remedy = say("Choose one from {first} to {last}.", Value::date(night_of(period.from, data)),
                       Value::date(night_of(period.to, data))),
         .setting = options::night.message()});
  const auto at = [&](Seconds hour) {
    return data.zone.to_utc(LocalTime(night * one_day + hour * one_hour));
  };
  const Interval usual{at(18), at(24 + 8)};
  const UtcTime worst = worst_hour(comparison.before, {at(12), at(24 + 12) - 1}, comparison.workload);
  return worst ? Interval{std::min(usual.from, worst - one_hour), std::max(usual.to, worst + 3 * one_hour)}
               : usual;
}

Chart simulated_timeline(const std::vector<Placement>& placed, Interval time, const Workload& workload,
                         const Context& context) {
  constexpr std::size_t most_runs = 4000;
  Chart chart{{"",
               replay_section,
               {},
               timeline_columns(),
               say("Simulated. Each run is put in the first free lane of its server.")},
              Chart::Kind::timeline};
  // Only a run that starts by time has these two.
  chart.columns.push_back({"planned", say("Planned start"), Unit::time, true});
  chart.columns.push_back({"timed_job", say("Moves as"), Unit::text, true});
  struct Drawn {
    std::size_t index;
    std::int32_t lane = 0;
  };
  std::vector<Drawn> bars;
  for (std::size_t i = 0; i < placed.size(); ++i) {
    if (placed[i].server != RunRequest::none && placed[i].busy.to >= time.from &&
        placed[i].busy.from <= time.to)
      bars.push_back({i});
  }
  std::stable_sort(bars.begin(), bars.end(),
                   [&](Drawn a, Drawn b) { return placed[a.index].busy.from < placed[b.index].busy.from; });
  std::vector<LanePacker> packers(workload.servers.size());
  for (Drawn& bar : bars)
    bar.lane = packers[static_cast<std::size_t>(placed[bar.index].server)].lane_for(placed[bar.index].busy);
  keep_first(bars, most_runs, chart, [&](Drawn a, Drawn b) {
    const auto length = [&](Drawn bar) { return placed[bar.index].busy.to - placed[bar.index].due; };
    return std::pair(length(b), a.index) < std::pair(length(a), b.index);
  });
  if (chart.left_out > 0)
    chart.note.add(say("The {runs:shortest run is|# shortest runs are} not drawn.", chart.left_out));
  const auto place = [&](Drawn bar) {
    return std::tuple(placed[bar.index].server, bar.lane, placed[bar.index].busy.from, bar.index);
  };
  std::sort(bars.begin(), bars.end(), [&](Drawn a, Drawn b) { return place(a) < place(b); });
  for (const auto& [i, lane] : bars) {
    const JobRun& run = *workload.runs[i];
    const ServerLoad& server = *workload.servers[static_cast<std::size_t>(placed[i].server)];
    const bool is_timed = starts_by_time(i, workload, context.data);
    chart.rows.push_back(
        {say("{instance} lane {lane}", server_label(server, context.data), Value::id(lane)),
         context.time(placed[i].busy.from), Value::seconds(placed[i].busy.to - placed[i].busy.from),
         context.text(run.name), status_term(run.status), Value::seconds(placed[i].delay()),
         when(is_timed, context.time(placed[i].due)), when(is_timed, job_label(run, context.data))});
  }
  chart.span = {context.data.local(time.from), context.data.local(time.to)};
  return chart;
}

}  // namespace

void Comparison::add_nights(Report& report) const {
  struct Night {
    std::array<std::int64_t, 2> late_starts{};
    std::array<Seconds, 2> wait{};
  };
  const Seconds late = late_delay(context.facts);
  std::map<std::int64_t, Night, std::greater<>> nights;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!workload.is_counted(i, workload.period)) continue;
    Night& night = nights[night_of(workload.due(i), context.data)];
    for (std::size_t side = 0; side < 2; ++side) {
      const Seconds delay = (side == 0 ? before : after)[i].delay();
      night.late_starts[side] += delay >= late ? 1 : 0;
      night.wait[side] += delay >= late ? delay : 0;
    }
  }
  Table table{"replay_nights",
              replay_section,
              say("Night by night"),
              {{"night", say("Night from"), Unit::date}, {"weekday", say("Weekday")}},
              say("Each has the runs that were really planned from noon of that day to noon of the next.")};
  add_columns(table, {"late_starts", say("Late starts"), Unit::count});
  add_columns(table, {"late_wait_s", say("Waiting"), Unit::seconds});
  for (const auto& [day, night] : nights) {
    Row& row = table.rows.emplace_back(Row{Value::date(day), day_name_of(LocalTime(day * one_day))});
    add_cells(row, night.late_starts[0], night.late_starts[1]);
    add_cells(row, Value::seconds(night.wait[0]), Value::seconds(night.wait[1]));
  }
  report.add(std::move(table));
}

void Comparison::add_timelines(std::optional<std::int64_t> night, Report& report) const {
  Interval time;
  Message place;
  if (night) {
    time = time_of_night(*night, *this);
    place = say("in the night from {weekday} {date}", day_name_of(LocalTime(*night * one_day)),
                Value::date(*night));
  } else {
    // The time is that of the runs without the change, so that it stays while a job is dragged.
    UtcTime worst = worst_hour(before, workload.period, workload);
    if (!worst && has_change) worst = worst_hour(after, workload.period, workload);
    if (!worst) worst = UtcTime((workload.period.to.seconds() / one_hour - 5) * one_hour);
    time = {worst - 3 * one_hour, worst + 6 * one_hour};
    place = say("around {time}", with_day_name(context.data.local(worst)));
  }
  const auto add = [&](const char* id, Message title, const std::vector<Placement>& placed) {
    Chart chart = simulated_timeline(placed, time, workload, context);
    chart.id = id;
    chart.title = std::move(title);
    report.add(std::move(chart));
  };
  add("timeline", say("As it is, {when}", place), before);
  if (has_change) add("timeline_after", say("With the change, {when}", place), after);
}

}  // namespace basiscope
