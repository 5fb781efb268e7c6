#include "analysis/shortlist.hpp"
#include "jobs/views/views.hpp"
#include "schedule/lanes.hpp"
#include "schedule/shortage.hpp"

namespace basiscope {
namespace {

struct Bar {
  const JobRun* run;
  Interval busy;
  const ServerLoad* server = nullptr;
  /// Without a work process number, `lane` is merely the first one that was free.
  bool packed = false;
  std::int32_t lane = 0;
};

void assign_lanes(std::vector<Bar>& bars, const Occupancy& occupancy, const Snapshot& data) {
  std::sort(bars.begin(), bars.end(), [](const Bar& a, const Bar& b) {
    return std::pair(a.busy.from, a.run) < std::pair(b.busy.from, b.run);
  });
  std::map<const ServerLoad*, LanePacker> packers;
  for (Bar& bar : bars) {
    bar.server = &occupancy.server_of(*bar.run);
    bar.lane = data.place(*bar.run).process;
    bar.packed = bar.lane == JobPlace::absent;
    if (bar.packed) bar.lane = packers[bar.server].lane_for(bar.busy);
  }
  std::stable_sort(bars.begin(), bars.end(), [](const Bar& a, const Bar& b) {
    return std::tie(a.server, a.packed, a.lane) < std::tie(b.server, b.packed, b.lane);
  });
}

Message lane_label(const Bar& bar, const Snapshot& data) {
  const Value lane = Value::id(bar.lane);
  return joined(
      {data.names[bar.server->server], bar.packed ? say("lane {number}", lane) : say("WP {number}", lane)},
      " ");
}

/// Keeps the runs that end last, so that the picture is complete from some moment on.
Chart timeline_of(Interval period, std::size_t most_runs, const Context& context) {
  const Occupancy& occupancy = context.facts.get<Occupancy>();
  const Snapshot& data = context.data;
  auto latest = shortlist<Bar>(most_runs, [](const Bar& a, const Bar& b) {
    return std::pair(b.busy.to, a.run) < std::pair(a.busy.to, b.run);
  });
  // Runs that end before this are surely not among the last.
  const UtcTime from = std::max(occupancy.end_of_nth_last(most_runs + 1, period), period.from);
  std::int64_t earlier = occupancy.runs_during(period);
  const Seconds late = late_delay(context.facts);
  UtcTime first_start = occupancy.window().from;
  for (const JobRun& run : data.runs) {
    if (std::max(run.start, run.end) < from && run.status != JobStatus::running) continue;
    const std::optional<Interval> busy = occupancy.busy(run);
    // A late start is drawn even if the end of its run is not known.
    if (!busy && !(run.has_delay() && run.is_exact() && run.delay() >= late)) continue;
    const Interval drawn = busy.value_or(Interval{run.start, run.start});
    if (drawn.to < from || drawn.from > period.to) continue;
    latest.add({&run, drawn});
    first_start = std::min(first_start, run.planned ? std::min(run.planned, run.start) : run.start);
    earlier -= busy ? 1 : 0;
  }
  period.from = std::max(period.from, std::min(first_start, period.to - one_minute));
  Chart chart{{"",
               load_section,
               {},
               timeline_columns(),
               say("Shaded: all background processes of a server were busy while jobs waited.")},
              Chart::Kind::timeline,
              say("Timeline by work process")};
  std::vector<Bar> bars = latest.take(chart);
  chart.left_out += earlier;
  if (latest.first_dropped()) period.from = std::min(latest.first_dropped()->busy.to, period.to - one_minute);
  chart.span = {data.local(period.from), data.local(period.to)};
  chart.title = say("{from} to {to}", chart.span.from, chart.span.to);

  assign_lanes(bars, occupancy, data);
  for (const Bar& bar : bars) {
    chart.rows.push_back(
        {lane_label(bar, data), context.time(bar.busy.from),
         when(occupancy.busy(*bar.run).has_value(), Value::seconds(bar.busy.to - bar.busy.from)),
         context.text(bar.run->name), status_term(bar.run->status),
         when(bar.run->has_delay(), Value::seconds(bar.run->delay()))});
  }
  if (std::any_of(bars.begin(), bars.end(), [](const Bar& bar) { return bar.packed; })) {
    chart.note.add(say("Runs without a work process number are put in the first free lane."));
  }
  if (period.from < occupancy.window().from)
    chart.note.add(
        say("Before {time}, clean-up may have deleted runs.", context.time(occupancy.window().from)));
  for (const Shortage& shortage : context.facts.get<LateStarts>().shortages) {
    if (shortage.period.to < period.from || shortage.period.from > period.to) continue;
    chart.bands.push_back({data.local(shortage.period.from), data.local(shortage.period.to)});
  }
  return chart;
}

}  // namespace

void add_timelines(const JobCase& jobs, JobFindings& findings, Report& report) {
  constexpr std::size_t most_runs = 8000;
  constexpr std::size_t most_earlier = 3;
  const Context& context = jobs.context;
  const JobFilter& filter = jobs.filter;
  const Occupancy& occupancy = context.facts.get<Occupancy>();
  Interval period = occupancy.window();
  if (filter.since) period.from = filter.since;
  if (filter.until) period.to = std::min(period.to, filter.until);
  if (!occupancy.window().from || period.to < period.from) return;
  Chart latest = timeline_of(period, most_runs, context);
  if (latest.rows.empty() && period.to < occupancy.window().from) return;
  latest.id = "timeline";
  const TimeSpan covered = latest.span;
  report.add(std::move(latest));

  std::vector<Finding*> shortages;
  for (Finding& finding : findings) {
    if (finding.rule.id == rules::job_saturation.id) shortages.push_back(&finding);
  }
  std::stable_sort(shortages.begin(), shortages.end(),
                   [](const Finding* a, const Finding* b) { return a->impact > b->impact; });
  std::size_t earlier = 0;
  for (Finding* finding : shortages) {
    if (finding->focus.from >= covered.from && finding->focus.from <= covered.to) {
      finding->chart = "timeline";
    } else if (earlier++ < most_earlier) {
      const Zone& zone = context.data.zone;
      const Interval around{zone.to_utc(finding->focus.from) - one_hour,
                            zone.to_utc(finding->focus.to) + one_hour};
      Chart chart = timeline_of(around, most_runs / 4, context);
      finding->chart = chart.id = "timeline:" + finding->subject;
      report.add(std::move(chart));
    }
  }
}

}  // namespace basiscope
