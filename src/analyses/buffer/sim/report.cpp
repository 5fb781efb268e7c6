#include "buffer/sim/report.hpp"

#include "buffer/sim/results.hpp"
#include "buffer/sim/workload.hpp"
#include "options/options.hpp"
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
  throw UsageError({.value = wanted,
                    .cause = say("the workload has no such key"),
                    .remedy = say("Give one such as {key}.", keys.name(keys.size() - 1)),
                    .setting = options::watch.message()});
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
               say("States of {unit}",
                   joined({table.name, join({fields.begin(), fields.begin() + shared}, "/")}, " ")),
               {{"time_s", say("From second"), Unit::number}},
               say("A stale unit is valid, but lacks a committed change.")},
              Chart::Kind::states};
  const int servers = std::min(simulation.system.servers, most_servers);
  for (int server = 1; server <= servers; ++server)
    chart.columns.push_back({"server_" + std::to_string(server), say("Server {number}", server)});
  for (const SimResult::Moment& moment : result.moments) {
    Row& row = chart.rows.emplace_back(Row{seconds_of(moment.time)});
    for (int server = 0; server < servers; ++server) row.emplace_back(word_of(moment.states[server]));
  }
  if (chart.rows.empty()) return;
  if (result.has_all_moments && result.moments.back().time < result.duration) {
    chart.rows.push_back(chart.rows.back());
    chart.rows.back().front() = seconds_of(result.duration);
  }
  if (!result.has_all_moments)
    chart.note.add(say("It ends after {changes} changes of state.", chart.rows.size()));
  if (servers < simulation.system.servers)
    chart.note.add(say("It shows the first {servers} servers.", servers));
  Table listed = chart;
  listed.section = {};
  report.add(std::move(listed));
  report.add(std::move(chart));
}

void add_counts(const SimResult& result, const AccessCosts& costs, Report& report) {
  const SimCounts& all = result.all;
  const auto add = [&](const char* key, Phrase label, Value value, Metric::Rank rank = Metric::Rank::detail) {
    report.metrics.push_back(
        {{std::string("sim.") + key, label, std::move(value)}, run_section, rank, Metric::Basis::calculated});
  };
  constexpr Metric::Rank headline = Metric::Rank::headline;
  const bool stale = all.stale_reads > 0;
  add("reads", say("Reads"), all.reads, headline);
  add("hit_ratio", say("Hit ratio"), when(all.reads > 0, Value::share(all.hit_ratio())), headline);
  add("buffer_hits", say("Buffer hits"), all.buffer_hits);
  add("db_reads", say("Database reads"), all.db_reads(), headline);
  add("loads", say("Loads"), all.loads, headline);
  add("stale_reads", say("Stale reads"), all.stale_reads, headline);
  add("time_s", say("Modelled time"), modelled_time(all.seconds(costs)), headline);
  add("stale_age_max_s", say("Oldest stale read"), when(stale, modelled_time(all.stale_age_max_s)));
  add("stale_age_mean_s", say("Mean age of stale reads"), when(stale, modelled_time(all.stale_age_mean_s())));
  add("bypassing_reads", say("Reads that bypass the buffer"), all.bypassing_reads);
  add("cached_misses", say("Hits on rows that do not exist"), all.cached_misses);
  add("unstored_reads", say("Reads of units too large to keep"), all.unstored_reads);
  add("writes", say("Writes"), all.writes);
  add("rollbacks", say("Of those, rolled back"), all.rollbacks);
  add("invalidations", say("Invalidations"), all.invalidations);
  add("swaps", say("Swaps"), all.swaps);
  add("ddlog_rows", say("DDLOG entries"), all.ddlog_rows);
  add("db_calls", say("Database calls"), all.db_calls());
  add("db_rows", say("Database rows"), std::llround(all.db_rows));
  add("memory_bytes", say("Most memory on one server"), Bytes{all.peak_bytes});
  add("entries", say("Most directory entries on one server"), all.peak_entries);
  add("duration_s", say("Simulated time"), modelled_time(seconds_of(result.duration)));
}

/// In a comparison on one table, it names that table's buffering.
Message verdict_on(const Simulation& simulation, const SimCounts& all, bool compares) {
  const Value hits = Value::share(all.hit_ratio());
  Message verdict =
      compares && simulation.tables.size() == 1
          ? say("With buffering {buffering}, {hits} of {reads:# read|# reads} came from the buffer.",
                simulation.tables.front().buffering.word(), hits, all.reads)
          : say("As the scenario is set, {hits} of {reads:# read|# reads} came from the buffer.", hits,
                all.reads);
  return verdict.add(all.stale_reads > 0 ? say("{stale:# was|# were} stale.", all.stale_reads)
                                         : say("None was stale."));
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
        result_row({simulation.tables[run.table].name, run.buffering.word()}, run.counts, costs));
  for (auto first = runs.begin(); first != runs.end();) {
    const auto end =
        std::find_if(first, runs.end(), [&](const Run& run) { return run.table != first->table; });
    const std::string& name = simulation.tables[first->table].name;
    Chart chart{{"sim_comparison:" + name,
                 table.section,
                 verbatim(name),
                 {{"buffering", say("Buffering")},
                  {"db_s", say("On the database"), Unit::seconds},
                  {"buffer_s", say("In the buffer"), Unit::seconds}}},
                Chart::Kind::bars,
                say("Modelled time")};
    for (const Run& run : std::span(first, end)) {
      chart.rows.push_back({run.buffering.word(), modelled_time(run.counts.db_seconds(costs)),
                            modelled_time(run.counts.seconds(costs) - run.counts.db_seconds(costs))});
    }
    const Run& best = *std::min_element(first, end, [&](const Run& a, const Run& b) {
      return a.counts.seconds(costs) < b.counts.seconds(costs);
    });
    const std::int64_t stale = best.counts.stale_reads;
    report.verdict.add(
        best.buffering
            ? say("{table} takes least time with {buffering}: {time}, against {unbuffered} unbuffered, with "
                  "{stale}.",
                  name, best.buffering.word(), modelled_time(best.counts.seconds(costs)),
                  modelled_time(first->counts.seconds(costs)),
                  stale == 0 ? say("no stale read") : say("{reads:# stale read|# stale reads}", stale))
            : say("{table} takes least time unbuffered.", name));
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
  Report report{.title = say("Buffer simulation"), .layout = Layout::figures};
  add_counts(result, simulation.costs, report);
  Table tables{"sim_tables", run_section, say("As the scenario has it"),
               result_columns({{"table", say("Table")}, {"buffering", say("Buffering")}})};
  for (std::size_t i = 0; i < simulation.tables.size(); ++i)
    tables.rows.push_back(result_row({simulation.tables[i].name, simulation.tables[i].buffering.word()},
                                     result.tables[i], simulation.costs));
  report.verdict = verdict_on(simulation, result.all, questions.compare);
  if (questions.compare) add_comparison(simulation, questions.threads, report);
  for (SimSweep& sweep : questions.sweeps) {
    if (sweep.values.empty()) sweep.values = sweep.quantity->usual(simulation);
    add_sweep(simulation, sweep, questions.threads, report);
  }
  if (report.main_tables.empty()) report.main_tables = {tables.id};
  report.add(std::move(tables));
  if (watched) add_states(simulation, *watched, result, report);
  report.assumptions = simulation.assumptions;
  report.assumptions.emplace_back(
      say("All figures are simulated, from buffers that are empty at the start."));
  report.assumptions.push_back(simulation.costs.describe());
  report.assumptions.emplace_back(size_convention);
  if (result.all.swaps > 0)
    report.assumptions.emplace_back(say(
        "SAP does not publish how it weighs units for displacement, so the swaps follow a rule of our own."));
  return report;
}

}  // namespace basiscope
