#include <fmt/core.h>
#include <cmath>

#include "jobs/load_profile.hpp"
#include "jobs/views/views.hpp"
#include "util/parallel.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

double to_hundredths(double value) {
  return std::round(value * 100) / 100;
}

void add_config_to_confirm(const Context& context, const Occupancy& occupancy, Report& report) {
  Table table{"server_config",
              load_section,
              say("Processes to confirm"),
              {{"line", say("For the config")}},
              say("Inferred from when waiting jobs started on weekdays; hours in which none waited are a "
                  "guess. Compare it with RZ04 and SM63, correct it, and put it into the config.")};
  for (const ServerLoad& load : occupancy.servers()) {
    if (load.source != ServerLoad::Source::waits) continue;
    const ServerSetting setting = load.capacity.setting();
    std::vector<std::string> times;
    for (const auto& [from, processes] : setting.processes)
      times.push_back(fmt::format(R"("{}" = {})", format_hour_minute(from), processes));
    table.rows.insert(
        table.rows.end(),
        {{"[[server]]"},
         {fmt::format(R"(name = "{}")", server_label(load, context.data).text())},
         {"processes = " + (times.size() == 1 ? std::to_string(setting.processes.begin()->second)
                                              : "{ " + join(times, ", ") + " }")},
         {fmt::format("reserved_for_a = {}", setting.reserved_for_a)}});
  }
  table.printed_rows = table.rows.size();
  report.add(std::move(table));
}

void add_servers(const Context& context, const Occupancy& occupancy, Report& report) {
  constexpr std::array sources{say("The config"), say("The process list"), say("Assumed from the runs"),
                               say("Inferred from waiting jobs"), say("The operation modes")};
  const Interval window = occupancy.window();
  const Seconds length = std::max<Seconds>(1, window.to - window.from);
  Table table{"servers",
              load_section,
              say("Servers"),
              {{"server", say("Server")},
               {"runs", say("Runs"), Unit::count},
               {"processes", say("Background processes"), Unit::count},
               {"source", say("Known from")},
               {"peak", say("Most at once"), Unit::count},
               {"mean_busy", say("Busy on average"), Unit::number},
               {"full_s", say("All busy for"), Unit::seconds},
               {"reserved_for_a", say("Reserved for class A"), Unit::count}},
              say("The average and the busy time cover {from} to {to}.", context.time(window.from),
                  context.time(window.to))};
  for (const ServerLoad& load : occupancy.servers()) {
    if (load.runs() == 0) continue;
    Seconds full = 0;
    for (const Interval each : load.full_during(window))
      full += std::min(each.to, window.to) - std::max(each.from, window.from);

    table.rows.push_back({server_label(load, context.data), load.runs(), load.capacity.most(),
                          sources[static_cast<std::size_t>(load.source)], load.peak,
                          to_hundredths(load.mean_busy(window.from, length, 1).front()), Value::seconds(full),
                          when(load.capacity.reserved_for_a > 0, load.capacity.reserved_for_a)});
  }
  report.add(std::move(table));
}

Chart occupancy_chart(const ServerLoad& load, Interval window, const Context& context) {
  constexpr Seconds most_steps = 750;
  constexpr Seconds unit = 5 * one_minute;
  const Seconds step = ((window.to - window.from) / most_steps / unit + 1) * unit;
  const UtcTime from(window.from.seconds() / step * step);
  const Message server = server_label(load, context.data);
  Chart chart{{"occupancy:" + server.text(),
               load_section,
               server,
               {{"time", say("Time"), Unit::time},
                {"busy", say("Busy"), Unit::count},
                {"processes", say("Available"), Unit::count}},
               say("The most jobs that ran at once in each {step}.", Value::seconds(step))},
              Chart::Kind::steps,
              say("Busy background processes")};
  UtcTime time = from;
  for (const std::int64_t busy :
       load.most_busy(from, step, static_cast<std::size_t>((window.to - from) / step + 1))) {
    chart.rows.push_back({context.time(time), busy, load.capacity.at(context.data.local(time))});
    time = time + step;
  }
  return chart;
}

void add_occupancy_charts(const Context& context, const Occupancy& occupancy, Report& report) {
  constexpr std::size_t most_servers = 12;
  std::vector<const ServerLoad*> servers;
  for (const ServerLoad& load : occupancy.servers()) {
    if (load.runs() > 0) servers.push_back(&load);
  }
  std::stable_sort(servers.begin(), servers.end(),
                   [](const ServerLoad* a, const ServerLoad* b) { return a->runs() > b->runs(); });
  std::vector<Chart> charts(std::min(servers.size(), most_servers));
  parallel_for(charts.size(), context.threads,
               [&](std::size_t i) { charts[i] = occupancy_chart(*servers[i], occupancy.window(), context); });
  for (Chart& chart : charts) report.add(std::move(chart));
}

void add_heat_map(const LoadProfile& profile, Report& report) {
  constexpr int hours = 24;
  Chart chart{{"load_by_hour",
               load_section,
               say("Load by hour and weekday"),
               {{"weekday", say("Weekday")}},
               say("Background processes that were busy on average, over all servers.")},
              Chart::Kind::heatmap};
  for (int hour = 0; hour < hours; ++hour)
    chart.columns.push_back(
        {fmt::format("h{:02}", hour), verbatim(fmt::format("{:02}", hour)), Unit::number});
  for (const Phrase day :
       {say("Mon"), say("Tue"), say("Wed"), say("Thu"), say("Fri"), say("Sat"), say("Sun")}) {
    Row row{day};
    for (int hour = 0; hour < hours; ++hour) {
      const std::optional<double> busy = profile.at(static_cast<int>(chart.rows.size()), hour);
      row.push_back(busy ? Value(to_hundredths(*busy)) : Value());
    }
    chart.rows.push_back(std::move(row));
  }
  report.add(std::move(chart));
}

}  // namespace

void add_load_charts(const Context& context, Report& report) {
  const Occupancy& occupancy = context.facts.get<Occupancy>();
  if (!occupancy.window().from) return;
  add_heat_map(context.facts.get<LoadProfile>(), report);
  add_occupancy_charts(context, occupancy, report);
  add_servers(context, occupancy, report);
  add_config_to_confirm(context, occupancy, report);
}

}  // namespace basiscope
