#include "buffer/advice/advise.hpp"

#include <fmt/core.h>

#include "analysis/breakdown.hpp"
#include "buffer/advice/any_period.hpp"
#include "buffer/advice/findings.hpp"
#include "buffer/sim/results.hpp"
#include "util/parallel.hpp"

namespace basiscope {
namespace {

/// A table's workload, with its present buffering and with others.
struct Trial {
  const BufferAdvice* advice;
  Simulation simulation;
  std::vector<Buffering> kinds;
  std::vector<SimCounts> counts;

  std::vector<NamedValue> evidence() const {
    const auto advised = std::find(kinds.begin(), kinds.end(), advice->target) - kinds.begin();
    const SimCounts& after = counts[static_cast<std::size_t>(advised)];
    return {{"simulated_s", say("Simulated for"), Value::seconds(std::llround(simulation.duration_s))},
            {"simulated_hit_ratio", say("Hit ratio as advised, simulated"),
             when(bool(advice->target), Value::share(after.hit_ratio()))},
            {"simulated_before_s", say("Database time now, simulated"),
             modelled_time(counts.front().db_seconds(simulation.costs))},
            {"simulated_after_s", say("Database time as advised, simulated"),
             modelled_time(after.db_seconds(simulation.costs))},
            {"simulated_stale_reads", say("Stale reads as advised, simulated"),
             when(bool(advice->target), after.stale_reads)}};
  }
};

std::vector<Trial> simulate_top_advice(const std::vector<BufferAdvice>& all, const BufferSystem& system,
                                       unsigned threads) {
  constexpr std::size_t most_tables = 3;
  constexpr double events_each = 5e5;
  std::vector<Trial> trials;
  // A simulation needs rates.
  if (!system.knows_period) return trials;
  for (const BufferAdvice& advice : all) {
    const TableUse& use = *advice.use;
    if (trials.size() == most_tables || !(advice.changes_setting() || use.is_design)) continue;
    Trial& trial = trials.emplace_back(Trial{&advice, fit_simulation(use, system, events_each)});
    trial.kinds = use.is_design ? bufferings_for(use.key) : std::vector{advice.target};
    trial.kinds.insert(trial.kinds.begin(), trial.simulation.tables.front().buffering);
    trial.counts.resize(trial.kinds.size());
    parallel_for(trial.kinds.size(), threads, [&](std::size_t i) {
      Simulation variant = trial.simulation;
      variant.tables.front().buffering = trial.kinds[i];
      trial.counts[i] = simulate(variant).all;
    });
  }
  return trials;
}

void add_trials(const std::vector<Trial>& trials, Report& report) {
  Table table{"buffer_simulated", buffering_section,
              say("Simulated: the top advice, beside the present setting"),
              result_columns({{"table", say("Table")},
                              {"buffering", say("Buffering")},
                              {"duration_s", say("Simulated for"), Unit::seconds}}),
              say("Reads and changes come at random at their mean rates, evenly over keys and servers, and "
                  "the buffers "
                  "start empty.")};
  for (const Trial& trial : trials) {
    if (trial.advice->use->is_design) table.title = say("Simulated: each kind of buffering");
    for (std::size_t i = 0; i < trial.kinds.size(); ++i) {
      table.rows.push_back(result_row({trial.advice->use->facts.name, trial.kinds[i].id(),
                                       Value::seconds(std::llround(trial.simulation.duration_s))},
                                      trial.counts[i], trial.simulation.costs));
    }
  }
  report.add(std::move(table));
}

void add_advice_tables(const std::vector<BufferAdvice>& all, const BufferSystem& system,
                       std::size_t row_limit, Report& report) {
  constexpr std::size_t most_bars = 8;
  Table table{"buffer_advice",
              buffering_section,
              say("Advice, by database time saved"),
              {{"table", say("Table")},
               {"advice", say("Advice")},
               {"buffering", say("Now")},
               {"advised", say("Advised")},
               {"saved_s", fmt::format("Saved {}", system.a_day()), Unit::seconds},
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
      say("Put each answer under [buffering.tables] in the config, as TABLE = {{ stale_reads_ok = "
          "true }} or false.")};
  Chart chart{{"buffer_savings",
               buffering_section,
               fmt::format("Database time saved {}, modelled", system.a_day()),
               {{"table", say("Table")}, {"saved_s", say("Saved"), Unit::seconds}}}};
  for (const BufferAdvice& advice : all) {
    const TableUse& use = *advice.use;
    const bool has_target = advice.changes_setting() || advice.kind == BufferAdvice::Kind::wait;
    const Value saved =
        when(advice.saved_s > 0, Value::seconds(std::llround(system.per_day(advice.saved_s))));
    if (advice.kind <= BufferAdvice::Kind::fix && advice.saved_s > 0 && chart.rows.size() < most_bars)
      chart.rows.push_back({use.facts.name, saved});
    if (advice.kind == BufferAdvice::Kind::enable &&
        advice.factors.staleness.verdict == Factor::Verdict::unknown && !use.is_design)
      questions.rows.push_back({use.facts.name, staleness_question(use, system)});
    const bool knows_length = use.buffering.type != BufferType::generic || use.buffering.generic_fields > 0;
    if (table.rows.size() < row_limit) {
      table.rows.push_back({use.facts.name, id_of(advice.kind),
                            knows_length          ? use.buffering.id()
                            : use.facts.buffering ? "generic"
                                                  : "buffered",
                            when(has_target, advice.target.id()), saved, advice.reason,
                            std::int64_t{std::llround(use.read_count())},
                            std::int64_t{std::llround(use.change_count())},
                            when(use.size.has_value(), use.size.value_or(Bytes())),
                            has_target ? se13_setting(use, advice.target) : ""});
    }
    for (const FactorName& name : factor_names) {
      const Factor& factor = advice.factors.*name.factor;
      if (factors.rows.size() < row_limit)
        factors.rows.push_back({use.facts.name, name.label, id_of(factor.verdict), factor.value,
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

void add_advice(const std::vector<BufferAdvice>& all, const BufferSystem& system, unsigned threads,
                std::size_t row_limit, Report& report) {
  const std::vector<Trial> trials = simulate_top_advice(all, system, threads);
  for (const BufferAdvice& advice : all) {
    const auto trial =
        std::find_if(trials.begin(), trials.end(), [&](const Trial& each) { return each.advice == &advice; });
    add_advice_findings(
        advice, system,
        trial != trials.end() && advice.changes_setting() ? trial->evidence() : std::vector<NamedValue>(),
        report);
  }
  ask_for_period(all, report);
  add_room_findings(all, system, report);
  add_advice_tables(all, system, row_limit, report);
  add_trials(trials, report);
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
  const auto add = [&](const char* key, const std::string& label, Value value, bool headline,
                       Metric::Basis basis) {
    report.metrics.push_back({{std::string("buffer.") + key, label, std::move(value)},
                              buffering_section,
                              headline && asked_for ? Metric::Rank::headline : Metric::Rank::detail,
                              basis});
  };
  add("tables", "Tables in ST10", std::ssize(all), true, measured);
  add("buffered", "Buffered now", buffered, true, measured);
  add("advised", "Tables to act on", advised, true, measured);
  add("saved_s", fmt::format("Database time saved {}", system.a_day()),
      Value::seconds(std::llround(system.per_day(saved_s))), true, assumed);
  if (const Seconds daily_cost_s = std::llround(system.per_day(cost_s)); daily_cost_s > 0)
    add("cost_s", fmt::format("Database time added {} by unbuffering", system.a_day()),
        Value::seconds(daily_cost_s), true, assumed);
  add("added_bytes", "Added to each server's buffer", added, false, calculated);
  add("servers", "Application servers", std::int64_t{system.servers}, false,
      system.knows_servers ? measured : assumed);
  add("period_s", "Period of the counters",
      when(system.knows_period, Value::seconds(std::llround(system.period_s))), false, measured);
  add("sync_interval_s", "Sync interval", Value::seconds(std::llround(system.sync_interval_s)), false,
      system.knows_interval ? measured : assumed);
}

void add_open_questions(const Snapshot& data, const BufferSystem& system, Report& report) {
  const BufferData& known = data.buffers;
  const auto ask = [&](bool lacking, const char* question, TableId table) {
    if (lacking) report.gaps.push_back(gap(question, table));
  };
  ask(known.calls.empty(), "Which tables should be buffered, and which not?", TableId::table_calls);
  ask(known.gauges.empty(), "Are the table buffers healthy, and do they have room?", TableId::buffer_gauges);
  ask(!system.mode, "Do the servers synchronise their buffers?", TableId::parameters);
  if (known.calls.empty()) return;
  ask(known.settings.empty(), "Which tables may be buffered?", TableId::technical_settings);
  ask(data.table_sizes.empty(), "Which tables are small enough to buffer?", TableId::table_sizes);
  ask(known.fields.empty(), "Would a generic key suit a table better?", TableId::table_fields);
  ask(known.statements.empty(), "Which statements bypass the buffer, or would?", TableId::statements);
}

}  // namespace

void advise_buffering(const Context& context, const BufferSettings& settings, bool asked_for,
                      Report& report) {
  Report health;
  const BufferSystem system = survey_buffer_system(context.data, settings, health);

  const std::vector<TableUse> uses = observe_tables(context.data, settings, system);
  std::vector<BufferAdvice> all = decide_for_any_period(uses, system, settings);
  for (const auto& [pattern, answers] : settings.answers) {
    const auto matches = [&wanted = pattern](const TableUse& use) {
      return matches_pattern(wanted, use.facts.name);
    };
    if (!uses.empty() && std::none_of(uses.begin(), uses.end(), matches))
      report.warnings.push_back(
          {.value = pattern,
           .cause =
               say("no table in ST10 has this name from [buffering.tables], so its answers are not used"),
           .remedy = say("Check its spelling.")});
  }
  std::erase_if(
      all, [&](const BufferAdvice& advice) { return !matches_any(settings.shown, advice.use->facts.name); });
  // The table of the buffers' health follows the advice.
  const std::vector<Table> health_tables = std::exchange(health.tables, {});
  report.add(std::move(health));
  report.is_checked = report.is_checked || !all.empty() || !context.data.buffers.gauges.empty();
  if (!all.empty()) {
    add_totals(all, system, asked_for, report);
    add_advice(all, system, context.threads, context.row_limit, report);
    if (!system.knows_period)
      report.assumptions.emplace_back(
          "The time that ST10's counters cover is not known. So only advice that does not depend on it is "
          "given, "
          "and times saved are for that whole time. period_hours under [buffering] in the config gives it.");
    report.assumptions.push_back(settings.costs.describe() +
                                 (context.data.buffers.statements.empty()
                                      ? ""
                                      : " Where ST04 has timed a table's reads, that time counts."));
    report.assumptions.emplace_back(
        "A direct read is taken to give the whole key, a change to touch one row, and a table's rows to lie "
        "in one client, evenly over its key.");
  }
  for (const Table& table : health_tables) report.add(table);
  add_open_questions(context.data, system, report);
}

Report advise_on_design(const TableUse& use, const BufferSettings& settings) {
  const Snapshot no_exports;
  Report report{.title = "Buffering of " + use.facts.name,
                .main_tables = {"buffer_factors", "buffer_simulated"},
                .is_estimate = true};
  Report surveyed;
  const BufferSystem system = survey_buffer_system(no_exports, settings, surveyed);
  report.findings = surveyed.findings;
  const std::vector<TableUse> uses{use};
  const std::vector<BufferAdvice> all = decide_buffering(uses, system, settings);
  add_advice(all, system, default_threads(), std::numeric_limits<std::size_t>::max(), report);
  const BufferAdvice& advice = all.front();
  const bool buffers = advice.kind == BufferAdvice::Kind::enable;
  report.verdict = buffers
                       ? fmt::format("Buffer it: {}. {}", advice.target.label(), advice.reason)
                       : fmt::format("Do not buffer it{}. {}",
                                     advice.kind == BufferAdvice::Kind::wait ? " yet" : "", advice.reason);
  const auto add = [&](const char* key, const char* label, Value value) {
    report.metrics.push_back({{std::string("design.") + key, label, std::move(value)},
                              {},
                              Metric::Rank::headline,
                              Metric::Basis::calculated});
  };
  add("buffering", "Buffering", buffers ? advice.target.id() : "none");
  add("bytes", "Size", *use.size);
  add("saved_s", "Database time saved a day", when(buffers, Value::seconds(std::llround(advice.saved_s))));
  if (!system.knows_servers)
    report.assumptions.emplace_back(
        "The number of servers is not given, so one is simulated, and stale reads stay an open question.");
  if (!system.knows_interval)
    report.assumptions.emplace_back("rdisp/bufreftime is taken to be 120 s, its default.");
  report.assumptions.insert(report.assumptions.end(), {settings.costs.describe(), size_convention});
  return report;
}

}  // namespace basiscope
