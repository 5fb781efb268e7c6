#include "commands/run/buffer.hpp"

#include "buffer/advice/advise.hpp"
#include "buffer/sim/report.hpp"
#include "calc/quantity.hpp"
#include "commands/run/scope.hpp"
#include "commands/run/settings_of.hpp"
#include "config/design_file.hpp"
#include "config/simulation_file.hpp"
#include "facts/number_ranges.hpp"
#include "options/options.hpp"
#include "report/conclude.hpp"
#include "system/analyse.hpp"
#include "util/say.hpp"

namespace basiscope {
namespace {

const Source& only_file(const Request& request, const char* command) {
  if (request.files.size() == 1 && request.files.front().named_directly) return request.files.front();
  throw UsageError(
      {.cause = say("one TOML file is needed"),
       .remedy =
           either(say("`basiscope buffer {command} --template` prints one to start from.", command), {})});
}

Outcome estimate_outcome(Report report) {
  report.version = program_version;
  for (Finding& finding : report.findings)
    std::erase_if(finding.evidence, [](const NamedValue& fact) { return fact.value.empty(); });
  order_by_urgency(report.findings);
  return {std::move(report)};
}

/// "sync_interval", "sync_interval=30,60,120" or "buffer_size=1MB..5MB:1MB".
Result<SimSweep> parse_sim_sweep(std::string_view text) {
  constexpr double usual_steps = 10;
  const std::string key = lower(trim(text.substr(0, text.find('='))));
  SimSweep sweep;
  std::vector<std::string> keys;
  for (const SimSweep::Quantity& each : sweep_quantities()) {
    if (keys.emplace_back(each.key) == key || keys.back() + "_s" == key) sweep.quantity = &each;
  }
  if (sweep.quantity == nullptr)
    return fail({.value = key, .cause = say("this cannot be swept"), .remedy = suggest(key, keys)});
  if (!contains(text, "=")) return sweep;
  std::string list(text.substr(text.find('=') + 1));
  const std::size_t dots = list.find("..");
  if (dots != std::string::npos) list.replace(dots, 2, ":");
  for (const std::string_view word : split(list, dots != std::string::npos ? ':' : ',')) {
    const Result<double> value = parse_quantity(word, sweep.quantity->unit);
    if (!value) return fail(value.error());
    if (*value < sweep.quantity->least || *value > sweep.quantity->most)
      return fail({.value = std::string(word),
                   .cause = say("this is out of range"),
                   .remedy = say("Keep between {least} and {most}.",
                                 quantity(sweep.quantity->least, sweep.quantity->unit),
                                 quantity(sweep.quantity->most, sweep.quantity->unit))});
    sweep.values.push_back(*value);
  }
  if (dots != std::string::npos) {
    const std::vector<double> range = std::exchange(sweep.values, {});
    const double step = range.size() > 2 ? range[2] : (range[1] - range[0]) / usual_steps;
    for (double i = 0; range.size() <= 3 && step > 0 && range[0] + i * step <= range[1] + step * 1e-9 &&
                       sweep.values.size() <= sim_limits::sweep_steps;
         ++i)
      sweep.values.push_back(range[0] + i * step);
  }
  std::sort(sweep.values.begin(), sweep.values.end());
  if (sweep.values.size() >= 2 && sweep.values.size() <= sim_limits::sweep_steps) return sweep;
  return fail({.value = std::string(text),
               .cause = say("a sweep needs 2 to 100 values"),
               .remedy = say("Write FROM..TO, FROM..TO:STEP, or values with commas.")});
}

}  // namespace

Outcome run_buffer_advise(const Request& request) {
  return analyse(
      request,
      {.title = say("Table buffering"),
       .needs = say("ST10 or ST02 list, or NRIV with TNRO"),
       .can_run =
           [](const Snapshot& data) {
             return data.has_buffer_monitors() ||
                    (has_number_levels(data) && data.has(TableId::number_objects));
           },
       .analyse =
           [](const Context& context, const Settings& settings, const Filters& /*filters*/, Report& report) {
             report.main_tables = {context.data.has(TableId::table_calls) ? "buffer_advice"
                                                                          : "buffer_health"};
             advise_buffering(context, settings.buffering, true, report);
             if (!context.data.has_buffer_monitors()) report.main_tables = {"number_range_buffering"};
             // Number ranges alone say nothing of the table buffers.
             report.scrutiny.note_blind_spot(!context.data.has_buffer_monitors());
             advise_range_buffering(context, report);
             if (context.data.has_buffer_monitors() && report.table("number_range_buffering") != nullptr)
               report.main_tables.emplace_back("number_range_buffering");
           },
       .statements = Scope::Statements::listed});
}

Outcome run_buffer_design(const Request& request) {
  if (request.arguments.has(options::print_template)) return {std::string(design_template())};
  Settings settings = settings_of(request);
  const TableUse use = read_design(only_file(request, "design"), settings);
  return estimate_outcome(advise_on_design(use, settings.buffering, settings.thresholds));
}

Outcome run_buffer_sql(const Request& request) {
  return analyse(request, {.title = say("Statement check"),
                           .needs = say("ABAP source, SQL or ST04 list"),
                           .can_run = [](const Snapshot& data) { return data.has(TableId::statements); },
                           .analyse = [](const Context&, const Settings&, const Filters&,
                                         Report& report) { report.main_tables = {"statements"}; },
                           .statements = Scope::Statements::asked_for,
                           .after_rating =
                               [](const Context&, const Settings&, Report& report) {
                                 if (!report.scrutiny.has_matches())
                                   report.verdict =
                                       say("No statement was found that reads or changes a database table.");
                               }});
}

Outcome run_buffer_simulate(const Request& request) {
  if (request.arguments.has(options::print_template)) return {std::string(simulation_template())};
  const Settings settings = settings_of(request);
  SimQuestions questions{request.arguments.has(options::compare_types),
                         {},
                         request.arguments.text(options::watch),
                         settings.import.threads};
  for (const std::string& text : request.arguments.all(options::sim_sweep)) {
    const SimSweep sweep = Arguments::accept(options::sim_sweep, parse_sim_sweep(text));
    std::erase_if(questions.sweeps,
                  [&](const SimSweep& earlier) { return earlier.quantity == sweep.quantity; });
    questions.sweeps.push_back(sweep);
  }
  const Source& scenario = only_file(request, "simulate");
  const FindFiles find = [&](const std::string& path) { return request.find_beside(scenario, path); };
  const Simulation simulation = read_simulation(scenario, find, settings);
  try {
    return estimate_outcome(simulation_report(simulation, std::move(questions)));
  } catch (const UsageError&) {
    throw;
  } catch (const Failure& failure) {
    rethrow_in(scenario.name, failure);
  }
}

}  // namespace basiscope
