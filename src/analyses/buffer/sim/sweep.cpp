#include "buffer/sim/sweep.hpp"

#include <array>

#include "buffer/sim/results.hpp"
#include "options/options.hpp"
#include "util/parallel.hpp"

namespace basiscope {
namespace {

/// All writes keep their proportions, and the reads stay as they are.
void set_change_rate(Simulation& simulation, double share) {
  double reads = 0;
  double writes = 0;
  for (const EventStream& stream : simulation.streams)
    (stream.op >= Event::Op::write ? writes : reads) += stream.events(simulation.duration_s);
  if (writes == 0 || reads == 0) {
    throw UsageError(
        {.cause = say("the change rate can be swept only in a workload of rates that has reads and writes"),
         .remedy = say("Give the scenario [[workload.reads]] and [[workload.writes]]."),
         .setting = options::sim_sweep.message()});
  }
  for (EventStream& stream : simulation.streams) {
    if (stream.op >= Event::Op::write) stream.per_s *= share * reads / writes;
  }
}

std::vector<double> usual_sizes(const Simulation& simulation) {
  Simulation roomy = simulation;
  roomy.system.bytes = 0;
  const auto needed = static_cast<double>(simulate(roomy).all.peak_bytes);
  std::vector<double> sizes;
  for (const double share : {0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 1.0, 1.2})
    sizes.push_back(std::max(1.0, std::ceil(needed * share)));
  sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  return sizes;
}

struct SweepStep {
  SimCounts counts;
  double seconds = 0;
  double unbuffered_seconds = 0;

  double gain() const { return unbuffered_seconds - seconds; }
};

Value swept_value(double value, Unit unit) {
  return unit == Unit::bytes ? Value(Bytes{std::llround(value)}) : Value::of(value, unit);
}

/// Between the two steps at which the gain changes its sign, by a straight line.
void add_break_even(const SimSweep& sweep, const std::vector<SweepStep>& steps, Table& table,
                    Report& report) {
  Value point;
  for (std::size_t i = 1; i < steps.size() && point.empty(); ++i) {
    if ((steps[i - 1].gain() > 0) == (steps[i].gain() > 0)) continue;
    const double part = steps[i - 1].gain() / (steps[i - 1].gain() - steps[i].gain());
    point = swept_value(sweep.values[i - 1] + part * (sweep.values[i] - sweep.values[i - 1]),
                        sweep.quantity->unit);
    table.note =
        steps[i].gain() > 0
            ? say("Buffering takes less time than none above about {value}, interpolated between two steps.",
                  point)
            : say("Buffering takes less time than none below about {value}, interpolated between two steps.",
                  point);
  }
  if (point.empty())
    table.note = steps.front().gain() > 0
                     ? say("At each of these values, the table is faster with buffering.")
                     : say("At none of these values is the table faster with buffering.");
  report.metrics.push_back({{"sim.break_even." + std::string(sweep.quantity->key),
                             say("Break-even: {quantity}", sweep.quantity->noun), point},
                            {},
                            Metric::Rank::headline,
                            Metric::Basis::calculated});
}

}  // namespace

std::span<const SimSweep::Quantity> sweep_quantities() {
  static constexpr std::array<SimSweep::Quantity, 3> all{{
      {"sync_interval", say("Sync interval"), say("sync interval"), Unit::seconds, 0.001, 1e6,
       [](Simulation& simulation, double seconds) { simulation.system.sync_interval_s = seconds; },
       [](const Simulation&) { return std::vector<double>{10, 30, 60, 90, 120, 180, 300, 450, 600}; }},
      {"buffer_size", say("Buffer size"), say("buffer size"), Unit::bytes, 1, 0x1p50,
       [](Simulation& simulation, double bytes) { simulation.system.bytes = std::llround(bytes); },
       usual_sizes},
      {"change_rate", say("Changes per read"), say("changes per read"), Unit::share, 0, 10, set_change_rate,
       [](const Simulation&) {
         return std::vector<double>{0.0001, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5};
       }},
  }};
  return all;
}

void add_sweep(const Simulation& simulation, const SimSweep& sweep, unsigned threads, Report& report) {
  const SimSweep::Quantity& quantity = *sweep.quantity;
  std::vector<Simulation> variants(sweep.values.size(), simulation);
  double events = 0;
  for (std::size_t i = 0; i < variants.size(); ++i) {
    quantity.apply(variants[i], sweep.values[i]);
    events += 2 * variants[i].events();
  }
  check_event_limit(events);
  std::vector<SweepStep> steps(variants.size());
  parallel_for(steps.size(), threads, [&](std::size_t i) {
    steps[i].counts = simulate(variants[i]).all;
    steps[i].seconds = steps[i].counts.seconds(simulation.costs);
    for (SimTable& table : variants[i].tables) table.buffering = {};
    steps[i].unbuffered_seconds = simulate(variants[i]).all.seconds(simulation.costs);
  });
  const TableColumn axis{std::string(quantity.key), quantity.label, quantity.unit};
  const TableColumn unbuffered{"unbuffered_s", say("Without buffering"), Unit::seconds};
  Table table{"sweep_" + axis.key, say("Sweeps"), say("By {quantity}", quantity.noun),
              result_columns({axis})};
  table.columns.push_back(unbuffered);
  Chart time{{table.id,
              table.section,
              say("Modelled time by {quantity}", quantity.noun),
              {axis, {"time_s", say("As buffered"), Unit::seconds}, unbuffered}},
             Chart::Kind::lines};
  Chart stale{{table.id + "_stale",
               table.section,
               say("Stale reads by {quantity}", quantity.noun),
               {axis, {"stale_reads", say("Stale reads"), Unit::count}}},
              Chart::Kind::lines};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Value at = swept_value(sweep.values[i], quantity.unit);
    table.rows.push_back(result_row({at}, steps[i].counts, simulation.costs));
    table.rows.back().push_back(modelled_time(steps[i].unbuffered_seconds));
    time.rows.push_back({at, modelled_time(steps[i].seconds), modelled_time(steps[i].unbuffered_seconds)});
    stale.rows.push_back({at, steps[i].counts.stale_reads});
  }
  add_break_even(sweep, steps, table, report);
  time.note = table.note;
  report.main_tables.push_back(table.id);
  report.add(std::move(table));
  report.add(std::move(time));
  if (quantity.unit == Unit::seconds) report.add(std::move(stale));
}

}  // namespace basiscope
