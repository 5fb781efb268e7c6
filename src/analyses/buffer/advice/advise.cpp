#include "buffer/advice/advise.hpp"

#include "analysis/breakdown.hpp"
#include "buffer/advice/any_period.hpp"
#include "buffer/sim/results.hpp"
#include "checks/buffer.hpp"
#include "options/named.hpp"
#include "util/parallel.hpp"

namespace basiscope {
namespace {

constexpr Phrase usual_interval = say("rdisp/bufreftime is taken to be 120 s, its default.");

/// Simulates a table's workload with its present buffering and the advised one, or for a design with every
/// kind.
void simulate_advice(BufferAdvice& advice, const BufferSystem& system, unsigned threads, Table& table) {
  constexpr double most_events = 5e5;
  const TableUse& use = *advice.use;
  const Simulation simulation = fit_simulation(use, system, most_events);
  std::vector<Buffering> kinds = use.is_design ? bufferings_for(use.key) : std::vector{advice.target};
  kinds.insert(kinds.begin(), simulation.tables.front().buffering);
  std::vector<SimCounts> counts(kinds.size());
  parallel_for(kinds.size(), threads, [&](std::size_t i) {
    Simulation variant = simulation;
    variant.tables.front().buffering = kinds[i];
    counts[i] = simulate(variant).all;
  });
  const Value duration = Value::seconds(std::llround(simulation.duration_s));
  if (use.is_design) table.title = say("Simulated: each kind of buffering");
  for (std::size_t i = 0; i < kinds.size(); ++i)
    table.rows.push_back(
        result_row({use.facts.name, kinds[i].word(), duration}, counts[i], simulation.costs));
  if (!advice.changes_setting()) return;
  const SimCounts& after =
      counts[static_cast<std::size_t>(std::find(kinds.begin(), kinds.end(), advice.target) - kinds.begin())];
  advice.simulated = {{"simulated_s", say("Simulated for"), duration},
                      {"simulated_hit_ratio", say("Hit ratio as advised, simulated"),
                       when(bool(advice.target), Value::share(after.hit_ratio()))},
                      {"simulated_before_s", say("Database time now, simulated"),
                       modelled_time(counts.front().db_seconds(simulation.costs))},
                      {"simulated_after_s", say("Database time as advised, simulated"),
                       modelled_time(after.db_seconds(simulation.costs))},
                      {"simulated_stale_reads", say("Stale reads as advised, simulated"),
                       when(bool(advice.target), after.stale_reads)}};
}

Table simulate_top_advice(std::vector<BufferAdvice>& all, const BufferSystem& system, unsigned threads) {
  constexpr int most_tables = 3;
  Table table{"buffer_simulated", buffering_section,
              say("Simulated: the top advice, beside the present setting"),
              result_columns({{"table", say("Table")},
                              {"buffering", say("Buffering")},
                              {"duration_s", say("Simulated for"), Unit::seconds}}),
              say("Reads and changes come at random at their mean rates, evenly over keys and servers, and "
                  "the buffers start empty.")};
  // A simulation needs rates.
  if (!system.knows_period) return table;
  for (int tables = 0; BufferAdvice & advice : all) {
    if ((advice.changes_setting() || advice.use->is_design) && ++tables <= most_tables)
      simulate_advice(advice, system, threads, table);
  }
  return table;
}

void add_advice_tables(const std::vector<BufferAdvice>& all, const BufferSystem& system,
                       std::size_t row_limit, Report& report) {
  constexpr std::size_t most_bars = 8;
  Table table{
      "buffer_advice",
      buffering_section,
      say("Advice, by database time saved"),
      {{"table", say("Table")},
       {"advice", say("Advice")},
       {"buffering", say("Now")},
       {"advised", say("Advised")},
       {"saved_s", system.knows_period ? say("Saved a day") : say("Saved in ST10's period"), Unit::seconds},
       {"reason", say("Why")},
       {"reads", say("Reads"), Unit::count},
       {"changes", say("Changes"), Unit::count},
       {"bytes", say("Size"), Unit::bytes},
       {"se13", say("In SE13")}},
      say("The time saved is modelled. The number after generic is that of its key fields, with the "
          "client.")};
  Table factors{"buffer_factors",
                buffering_section,
                say("The seven factors of each table"),
                {{"table", say("Table")},
                 {"factor", say("Factor")},
                 {"verdict", say("Verdict")},
                 {"value", say("Value")},
                 {"threshold", say("Threshold")},
                 {"settle", say("What would decide it")}},
                say("A verdict is for or against buffering.")};
  Table questions{
      "buffer_questions",
      buffering_section,
      say("Questions for the owners of the data"),
      {{"table", say("Table")}, {"question", say("Question")}},
      either(say("Put each answer under [buffering.tables] in the config, as TABLE = {{ stale_reads_ok = "
                 "true }} or false."),
             say("Put each answer into the config, under {section}.", named::buffering_tables_section))};
  Chart chart{{"buffer_savings",
               buffering_section,
               saving_label(system),
               {{"table", say("Table")}, {"saved_s", say("Saved"), Unit::seconds}}}};
  for (const BufferAdvice& advice : all) {
    const TableUse& use = *advice.use;
    const bool has_target = advice.changes_setting() || advice.kind == BufferAdvice::Kind::wait;
    const Value saved = when(advice.saved_s > 0, system.daily_time(advice.saved_s));
    if (advice.kind <= BufferAdvice::Kind::fix && advice.saved_s > 0 && chart.rows.size() < most_bars)
      chart.rows.push_back({use.facts.name, saved});
    if (advice.kind == BufferAdvice::Kind::enable &&
        advice.factors.staleness.verdict == Factor::Verdict::unknown && !use.is_design)
      questions.rows.push_back({use.facts.name, staleness_question(use, system)});
    const bool knows_length = use.buffering.type != BufferType::generic || use.buffering.generic_fields > 0;
    if (table.rows.size() < row_limit) {
      table.rows.push_back({use.facts.name, word_for(advice.kind),
                            knows_length          ? use.buffering.word()
                            : use.facts.buffering ? say("generic")
                                                  : say("buffered"),
                            when(has_target, advice.target.word()), saved, advice.reason,
                            std::llround(use.read_count()), std::llround(use.change_count()),
                            when(use.size.has_value(), use.size.value_or(Bytes())),
                            when(has_target, se13_setting(use, advice.target))});
    }
    for (const FactorName& name : factor_names) {
      const Factor& factor = advice.factors.*name.factor;
      if (factors.rows.size() < row_limit)
        factors.rows.push_back({use.facts.name, name.label, word_for(factor.verdict), factor.value,
                                factor.threshold, factor.settle});
    }
  }
  const auto to_act_on = std::count_if(all.begin(), all.end(), [](const BufferAdvice& each) {
    return each.kind != BufferAdvice::Kind::leave;
  });
  table.printed_rows = 40;
  factors.printed_rows =
      factor_names.size() * static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(to_act_on, 3, 20));
  table.left_out = std::ssize(all) - std::ssize(table.rows);
  factors.left_out = std::ssize(all) * std::ssize(factor_names) - std::ssize(factors.rows);
  for (Table* each : {&table, &questions, &factors}) report.add(std::move(*each));
  if (chart.rows.size() > 1) report.add(std::move(chart));
}

void add_advice(std::vector<BufferAdvice>& all, const BufferSystem& system, unsigned threads,
                std::size_t row_limit, Report& report) {
  Table simulated = simulate_top_advice(all, system, threads);
  for (const BufferCheck* check : checks::of_buffer) {
    if (check->on_system != nullptr) check->on_system(system, all, report.findings);
    if (check->on_table == nullptr) continue;
    for (const BufferAdvice& advice : all) check->on_table(advice, system, report.findings);
  }
  if (all.empty()) return;
  add_advice_tables(all, system, row_limit, report);
  report.add(std::move(simulated));
}

void add_totals(const std::vector<BufferAdvice>& all, const BufferSystem& system, bool asked_for,
                Report& report) {
  std::int64_t buffered = 0;
  std::int64_t advised = 0;
  double saved_s = 0;
  double cost_s = 0;
  Bytes added;
  for (const BufferAdvice& advice : all) {
    buffered += advice.use->buffering ? 1 : 0;
    if (advice.kind > BufferAdvice::Kind::fix) continue;
    ++advised;
    (advice.saved_s > 0 ? saved_s : cost_s) += std::abs(advice.saved_s);
    added += {added_to_buffer(*advice.use, advice.target, system).bytes};
  }
  using enum Metric::Basis;
  const auto add = [&](const char* key, Phrase label, Value value, bool headline, Metric::Basis basis) {
    report.metrics.push_back({{std::string("buffer.") + key, label, std::move(value)},
                              buffering_section,
                              headline && asked_for ? Metric::Rank::headline : Metric::Rank::detail,
                              basis});
  };
  add("tables", say("Tables in ST10"), std::ssize(all), true, measured);
  add("buffered", say("Buffered now"), buffered, true, measured);
  add("advised", say("Tables to act on"), advised, true, measured);
  add("saved_s",
      system.knows_period ? say("Database time saved a day") : say("Database time saved in ST10's period"),
      system.daily_time(saved_s), true, assumed);
  if (std::llround(system.per_day(cost_s)) > 0)
    add("cost_s",
        system.knows_period ? say("Database time added a day by unbuffering")
                            : say("Database time added in ST10's period by unbuffering"),
        system.daily_time(cost_s), true, assumed);
  add("added_bytes", say("Added to each server's buffer"), added, false, calculated);
  add("servers", say("Application servers"), std::int64_t{system.servers}, false,
      system.knows_servers ? measured : assumed);
  add("period_s", say("Period of the counters"),
      when(system.knows_period, Value::seconds(std::llround(system.period_s))), false, measured);
  add("sync_interval_s", say("Sync interval"), Value::seconds(std::llround(system.sync_interval_s)), false,
      system.knows_interval ? measured : assumed);
}

void add_system_assumptions(const Snapshot& data, const BufferSettings& settings, const BufferSystem& system,
                            std::vector<Message>& assumed) {
  if (system.health.empty() && !system.rooms.empty() && !settings.buffer_free && !data.buffers.calls.empty())
    assumed.emplace_back(
        say("Without ST02, the buffer's free space is its size less the sizes in ST10, and its directory is "
            "not checked."));
  if (!system.knows_servers)
    assumed.push_back(
        say("The inputs show {servers:# application server|# application servers}. There may be more; {key} "
            "under {section} in the config gives the right number.",
            system.servers, named::servers, named::buffering_section));
  if (!system.knows_interval) assumed.emplace_back(usual_interval);
}

void add_model_assumptions(const Snapshot& data, const BufferSystem& system, std::vector<Message>& assumed) {
  if (!system.knows_period)
    assumed.push_back(
        say("The time that ST10's counters cover is not known. So only advice that does not depend on it is "
            "given, and times saved are for that whole time. To give it, set {key} under {section} in the "
            "config.",
            named::period_hours, named::buffering_section));
  assumed.push_back(AccessCosts::of(system.limits).describe());
  if (!data.buffers.statements.empty())
    assumed.back().add(say("Where ST04 has timed a table's reads, that time counts."));
  assumed.emplace_back(
      say("A direct read is taken to give the whole key, a change to touch one row, and a table's rows to "
          "lie in one client, evenly over its key."));
}

void add_open_questions(const Snapshot& data, const BufferSystem& system, Report& report) {
  const BufferData& known = data.buffers;
  const auto ask = [&](bool lacking, Phrase question, TableId table) {
    if (lacking) report.gaps.push_back(gap(question, table));
  };
  ask(known.calls.empty(), say("Which tables should be buffered, and which not?"), TableId::table_calls);
  ask(known.gauges.empty(), say("Are the table buffers healthy, and do they have room?"),
      TableId::buffer_gauges);
  ask(!system.mode, say("Do the servers synchronise their buffers?"), TableId::parameters);
  if (known.calls.empty()) return;
  ask(known.settings.empty(), say("Which tables may be buffered?"), TableId::technical_settings);
  ask(data.table_sizes.empty(), say("Which tables are small enough to buffer?"), TableId::table_sizes);
  ask(known.fields.empty(), say("Would a generic key suit a table better?"), TableId::table_fields);
  ask(known.statements.empty(), say("Which statements bypass the buffer, or would?"), TableId::statements);
}

}  // namespace

void advise_buffering(const Context& context, const BufferSettings& settings, bool asked_for,
                      Report& report) {
  const BufferSystem system = survey_buffer_system(context.data, settings, context.facts.thresholds);

  const std::vector<TableUse> uses = observe_tables(context.data, settings, system);
  std::vector<BufferAdvice> all = decide_for_any_period(uses, system);
  for (const auto& [pattern, answers] : settings.answers) {
    const auto matches = [&wanted = pattern](const TableUse& use) {
      return matches_pattern(wanted, use.facts.name);
    };
    if (!uses.empty() && std::none_of(uses.begin(), uses.end(), matches))
      report.warnings.push_back(
          {.value = pattern,
           .cause = say("no table in ST10 has this name from {section}, so its answers are not used",
                        named::buffering_tables_section),
           .remedy = say("Check its spelling.")});
  }
  std::erase_if(
      all, [&](const BufferAdvice& advice) { return !matches_any(settings.shown, advice.use->facts.name); });
  report.warnings.insert(report.warnings.end(), system.warnings.begin(), system.warnings.end());
  add_system_assumptions(context.data, settings, system, report.assumptions);
  report.scrutiny.note_matches(std::ssize(all));
  report.scrutiny.note_check(!all.empty() || !context.data.buffers.gauges.empty());
  if (!all.empty()) {
    add_totals(all, system, asked_for, report);
    add_model_assumptions(context.data, system, report.assumptions);
  }
  add_advice(all, system, context.threads, context.row_limit, report);
  report.add(health_table(system.health));
  add_open_questions(context.data, system, report);
}

Report advise_on_design(const TableUse& use, const BufferSettings& settings, const Thresholds& limits) {
  Report report{.title = say("Buffering of {table}", use.facts.name),
                .main_tables = {"buffer_factors", "buffer_simulated"},
                .layout = Layout::figures};
  const BufferSystem system = survey_buffer_system(Snapshot(), settings, limits);
  const std::vector<TableUse> uses{use};
  std::vector<BufferAdvice> all = decide_buffering(uses, system);
  add_advice(all, system, default_threads(), std::numeric_limits<std::size_t>::max(), report);
  const BufferAdvice& advice = all.front();
  const bool buffers = advice.kind == BufferAdvice::Kind::enable;
  report.verdict = buffers ? say("Buffer it: {buffering}.", advice.target.label())
                   : advice.kind == BufferAdvice::Kind::wait ? say("Do not buffer it yet.")
                                                             : say("Do not buffer it.");
  report.verdict.add(advice.reason);
  const auto add = [&](const char* key, Phrase label, Value value) {
    report.metrics.push_back({{std::string("design.") + key, label, std::move(value)},
                              {},
                              Metric::Rank::headline,
                              Metric::Basis::calculated});
  };
  add("buffering", say("Buffering"), (buffers ? advice.target : Buffering()).word());
  add("bytes", say("Size"), *use.size);
  add("saved_s", say("Database time saved a day"),
      when(buffers, Value::seconds(std::llround(advice.saved_s))));
  if (!system.knows_servers)
    report.assumptions.emplace_back(say(
        "The number of servers is not given, so one is simulated, and stale reads stay an open question."));
  if (!system.knows_interval) report.assumptions.emplace_back(usual_interval);
  report.assumptions.push_back(use.costs.describe());
  report.assumptions.emplace_back(size_convention);
  return report;
}

}  // namespace basiscope
