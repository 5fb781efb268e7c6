#include "buffer/sim/report.hpp"

#include <fmt/core.h>

#include "buffer/sim/results.hpp"
#include "buffer/sim/workload.hpp"
#include "util/parallel.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr Phrase run_section = say("Simulated");

WatchedKey key_named(const Simulation& simulation, const std::string& wanted) {
  for (std::size_t table = 0; table < simulation.tables.size(); ++table) {
    const SimTable& each = simulation.tables[table];
    const bool named = upper(wanted).starts_with(each.name + ':');
    const std::string prefix = wanted.substr(named ? each.name.size() + 1 : 0) + '/';
    for (std::uint32_t key = 0; key < each.keys->size(); ++key) {
      if (each.keys->rows(key, key + 1) > 0 && (each.keys->name(key) + '/').starts_with(prefix))
        return {table, key};
    }
  }
  const KeySpace& keys = *simulation.tables.front().keys;
  throw UsageError({.file = "--watch",
                    .value = wanted,
                    .cause = say("the workload has no such key"),
                    .remedy = fmt::format("Give one such as {}.", keys.name(keys.size() - 1))});
}

/// That of the first write to a buffered table, else of the first read.
std::optional<WatchedKey> telling_key(const Simulation& simulation) {
  constexpr std::size_t most_looked_at = 5'000'000;
  std::optional<WatchedKey> found;
  std::size_t seen = 0;
  play_workload(simulation, [&](std::span<const Event> events) {
    for (const Event& event : events) {
      const SimTable& table = simulation.tables[event.table];
      if (!table.buffering || (found && !event.is_write())) continue;
      found = {event.table, event.first};
      while (found->key + 1 < event.end && table.keys->rows(found->key, found->key + 1) == 0) ++found->key;
      if (event.is_write()) return false;
    }
    return (seen += events.size()) < most_looked_at;
  });
  return found;
}

void add_states(const Simulation& simulation, WatchedKey watched, const SimResult& result, Report& report) {
  constexpr int most_servers = 8;
  const SimTable& table = simulation.tables[watched.table];
  const std::string key = table.keys->name(watched.key);
  const std::vector<std::string_view> fields = split(key, '/');
  const auto shared = std::min<std::ptrdiff_t>(table.buffering.unit_fields(table.key), std::ssize(fields));
  Chart chart{{"sim_states",
               run_section,
               std::string(trim(fmt::format("States of {} {}", table.name,
                                            join({fields.begin(), fields.begin() + shared}, "/")))),
               {{"time_s", say("From second"), Unit::number}},
               say("A stale unit is valid, but lacks a committed change.")},
              Chart::Kind::states};
  const int servers = std::min(simulation.system.servers, most_servers);
  for (int server = 1; server <= servers; ++server)
    chart.columns.push_back({fmt::format("server_{}", server), fmt::format("Server {}", server)});
  for (const SimResult::Moment& moment : result.moments) {
    Row& row = chart.rows.emplace_back(Row{seconds_of(moment.time)});
    for (int server = 0; server < servers; ++server) row.emplace_back(id_of(moment.states[server]));
  }
  if (chart.rows.empty()) return;
  if (result.has_all_moments && result.moments.back().time < result.duration) {
    chart.rows.push_back(chart.rows.back());
    chart.rows.back().front() = seconds_of(result.duration);
  }
  if (!result.has_all_moments)
    chart.note += fmt::format(" It ends after {} changes of state.", chart.rows.size());
  if (servers < simulation.system.servers)
    chart.note += fmt::format(" It shows the first {} servers.", servers);
  Table listed = chart;
  listed.section.clear();
  report.add(std::move(listed));
  report.add(std::move(chart));
}

void add_counts(const SimResult& result, const AccessCosts& costs, Report& report) {
  const SimCounts& all = result.all;
  const auto add = [&](const char* key, const char* label, Value value,
                       Metric::Rank rank = Metric::Rank::detail) {
    report.metrics.push_back(
        {{std::string("sim.") + key, label, std::move(value)}, run_section, rank, Metric::Basis::calculated});
  };
  constexpr Metric::Rank headline = Metric::Rank::headline;
  const bool stale = all.stale_reads > 0;
  add("reads", "Reads", all.reads, headline);
  add("hit_ratio", "Hit ratio", when(all.reads > 0, Value::share(all.hit_ratio())), headline);
  add("buffer_hits", "Buffer hits", all.buffer_hits);
  add("db_reads", "Database reads", all.db_reads(), headline);
  add("loads", "Loads", all.loads, headline);
  add("stale_reads", "Stale reads", all.stale_reads, headline);
  add("time_s", "Modelled time", modelled_time(all.seconds(costs)), headline);
  add("stale_age_max_s", "Oldest stale read", when(stale, modelled_time(all.stale_age_max_s)));
  add("stale_age_mean_s", "Mean age of stale reads",
      when(stale, modelled_time(all.stale_age_sum_s /
                                static_cast<double>(std::max<std::int64_t>(1, all.stale_reads)))));
  add("bypassing_reads", "Reads that bypass the buffer", all.bypassing_reads);
  add("cached_misses", "Hits on rows that do not exist", all.cached_misses);
  add("unstored_reads", "Reads of units too large to keep", all.unstored_reads);
  add("writes", "Writes", all.writes);
  add("rollbacks", "Of those, rolled back", all.rollbacks);
  add("invalidations", "Invalidations", all.invalidations);
  add("swaps", "Swaps", all.swaps);
  add("ddlog_rows", "DDLOG entries", all.ddlog_rows);
  add("db_calls", "Database calls", all.db_calls());
  add("db_rows", "Database rows", std::int64_t{std::llround(all.db_rows)});
  add("memory_bytes", "Most memory on one server", Bytes{all.peak_bytes});
  add("entries", "Most directory entries on one server", all.peak_entries);
  add("duration_s", "Simulated time", modelled_time(seconds_of(result.duration)));
  report.verdict = fmt::format("As the scenario is set, {} of {} came from the buffer, and {} stale.",
                               format_share(all.hit_ratio()), counted(all.reads, "read"),
                               stale ? counted(all.stale_reads, "was", "were") : "none was");
}

void add_comparison(const Simulation& simulation, unsigned threads, Report& report) {
  struct Run {
    std::size_t table;
    Buffering buffering;
    SimCounts counts;
  };
  std::vector<Run> runs;
  for (std::size_t table = 0; table < simulation.tables.size(); ++table) {
    runs.push_back({table});
    const std::vector<Buffering> kinds = bufferings_for(simulation.tables[table].key);
    for (auto kind = kinds.rbegin(); kind != kinds.rend(); ++kind) runs.push_back({table, *kind});
  }
  check_event_limit(simulation.events() * static_cast<double>(runs.size()));
  parallel_for(runs.size(), threads, [&](std::size_t i) {
    Simulation variant = simulation;
    variant.tables[runs[i].table].buffering = runs[i].buffering;
    runs[i].counts = simulate(variant).tables[runs[i].table];
  });
  const AccessCosts& costs = simulation.costs;
  Table table{"sim_comparison", say("Comparison"), say("Each kind of buffering, on the same workload"),
              result_columns({{"table", say("Table")}, {"buffering", say("Buffering")}})};
  for (const Run& run : runs)
    table.rows.push_back(
        result_row({simulation.tables[run.table].name, run.buffering.id()}, run.counts, costs));
  for (auto first = runs.begin(); first != runs.end();) {
    const auto end =
        std::find_if(first, runs.end(), [&](const Run& run) { return run.table != first->table; });
    const std::string& name = simulation.tables[first->table].name;
    Chart chart{{"sim_comparison:" + name,
                 table.section,
                 name,
                 {{"buffering", say("Buffering")},
                  {"db_s", say("On the database"), Unit::seconds},
                  {"buffer_s", say("In the buffer"), Unit::seconds}}},
                Chart::Kind::bars,
                "Modelled time"};
    for (const Run& run : std::span(first, end)) {
      chart.rows.push_back({run.buffering.id(), modelled_time(run.counts.db_seconds(costs)),
                            modelled_time(run.counts.seconds(costs) - run.counts.db_seconds(costs))});
    }
    const Run& best = *std::min_element(first, end, [&](const Run& a, const Run& b) {
      return a.counts.seconds(costs) < b.counts.seconds(costs);
    });
    report.verdict +=
        best.buffering
            ? fmt::format(" {} takes least time with {}: {}, against {} unbuffered, with {}.", name,
                          best.buffering.id(), modelled_time(best.counts.seconds(costs)).display(),
                          modelled_time(first->counts.seconds(costs)).display(),
                          best.counts.stale_reads == 0 ? "no stale read"
                                                       : counted(best.counts.stale_reads, "stale read"))
            : fmt::format(" {} takes least time unbuffered.", name);
    report.add(std::move(chart));
    first = end;
  }
  table.note =
      say("The number after generic is that of its key fields, with the client. Memory is the most on one "
          "server.");
  report.main_tables.push_back(table.id);
  report.add(std::move(table));
}

}  // namespace

Report simulation_report(const Simulation& simulation, SimQuestions questions) {
  check_event_limit(simulation.events());
  const std::optional<WatchedKey> watched =
      questions.watched.empty() ? telling_key(simulation) : key_named(simulation, questions.watched);
  const SimResult result = simulate(simulation, watched);
  Report report{.title = say("Buffer simulation"), .is_estimate = true};
  add_counts(result, simulation.costs, report);
  Table tables{"sim_tables", run_section, say("As the scenario has it"),
               result_columns({{"table", say("Table")}, {"buffering", say("Buffering")}})};
  for (std::size_t i = 0; i < simulation.tables.size(); ++i)
    tables.rows.push_back(result_row({simulation.tables[i].name, simulation.tables[i].buffering.id()},
                                     result.tables[i], simulation.costs));
  if (questions.compare && simulation.tables.size() == 1)
    report.verdict.replace(0, report.verdict.find(','),
                           "With buffering " + simulation.tables.front().buffering.id());
  if (questions.compare) add_comparison(simulation, questions.threads, report);
  for (SimSweep& sweep : questions.sweeps) {
    if (sweep.values.empty()) sweep.values = sweep.quantity->usual(simulation);
    add_sweep(simulation, sweep, questions.threads, report);
  }
  if (report.main_tables.empty()) report.main_tables = {tables.id};
  report.add(std::move(tables));
  if (watched) add_states(simulation, *watched, result, report);
  report.assumptions.assign(simulation.assumptions.begin(), simulation.assumptions.end());
  report.assumptions.insert(report.assumptions.end(),
                            {say("All figures are simulated, from buffers that are empty at the start."),
                             simulation.costs.describe(), size_convention});
  if (result.all.swaps > 0)
    report.assumptions.emplace_back(
        "SAP does not publish how it weighs units for displacement, so the swaps follow a rule of our own.");
  return report;
}

}  // namespace basiscope
