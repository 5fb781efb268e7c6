#include "commands/run/calc.hpp"

#include <set>

#include "calc/calculate.hpp"
#include "calc/quantity.hpp"
#include "calc/tables.hpp"
#include "commands/run/analyse.hpp"
#include "config/parse.hpp"
#include "config/scenario_file.hpp"
#include "options/named.hpp"
#include "options/options.hpp"
#include "plan/calibration.hpp"
#include "report/conclude.hpp"
#include "util/os.hpp"
#include "util/text.hpp"
#include "util/whole_file.hpp"

namespace basiscope {
namespace {

UsageError other_calculator(const Source& file, const Scenario& found, const Calculator& wanted) {
  return UsageError({.file = file.name,
                     .cause = say("this is a scenario of {found}, and not of {wanted}",
                                  found.calculator().name, wanted.name),
                     .remedy = say("Use one calculator at a time.")});
}

/// Removes the calculator's name from `words`.
Scenario first_scenario(const Request& request, std::vector<std::string>& words) {
  const Calculator* named = nullptr;
  if (!words.empty() && !contains(words.front(), "=")) {
    Result<const Calculator*> found = find_calculator(words.front());
    if (!found && lower(words.front()).ends_with(".toml"))
      found.error().remedy = say("Put {option} before a file.", options::scenario);
    named = value_or_throw<UsageError>(std::move(found));
    words.erase(words.begin());
  }
  if (const Source* file = request.attachment(options::scenario)) {
    Scenario scenario = read_scenario(*file);
    if (named != nullptr && named != &scenario.calculator()) throw other_calculator(*file, scenario, *named);
    return scenario;
  }
  if (named != nullptr) return Scenario(*named);
  throw UsageError(
      {.cause = say("a calculator is needed"),
       .remedy = either(say("Put its name first; `basiscope calc` lists them."), say("Choose one."))});
}

void apply_words(const std::vector<std::string>& words, Scenario& scenario) {
  std::set<std::size_t> seen;
  for (const std::string& word : words) {
    const std::size_t equals = word.rfind('=');
    if (equals == std::string::npos) {
      throw UsageError({.value = word,
                        .cause = say("an input needs a key and a value"),
                        .remedy = say("Write KEY=VALUE without blanks, or put it in quotes.")});
    }
    const std::string value = word.substr(equals + 1);
    const std::size_t setting = value_or_throw<UsageError>(scenario.set(word.substr(0, equals), value));
    if (!seen.insert(setting).second)
      throw UsageError(
          {.value = word, .cause = say("this input is given twice"), .remedy = say("Keep one of them.")});
  }
  if (const Result<void> checked = scenario.check(); !checked) throw UsageError(checked.error());
}

/// Sets the inputs that the exports show and the user has not given. Returns the basis of that.
Outcome measure(const Request& request, Scenario& scenario) {
  const Calculator& calculator = scenario.calculator();
  if (!scenario.segments().empty())
    throw UsageError(
        {.cause = say("{option} measures the whole, and so cannot go with segments", options::from),
         .remedy = say("Leave one of them out.")});
  return on_exports(request, [&](const Context& context, const Settings& /*settings*/, Report& /*report*/) {
    const std::map<std::string, double> measured =
        measure_inputs(calculator.name, context,
                       [&](std::string_view key) { return scenario.values()[calculator.variable(key)]; });
    if (measured.empty()) {
      throw Failure({.cause = say("the exports show no input of {calculator}", calculator.name),
                     .remedy = say("Add its tables, with their dates and times; {command} lists the fields.",
                                   named::tables_command)});
    }
    for (const auto& [key, value] : measured) {
      const std::size_t input = calculator.variable(key);
      const Bounds allowed = calculator.inputs[input].allowed;
      if (scenario.settings()[input].source != Setting::Source::usual) continue;
      if (value < allowed.least || value > allowed.most)
        throw Failure({.cause = say("{input} was measured as {value}, which is outside its range",
                                    key_or_label(key, calculator.inputs[input].label),
                                    result_value(value, calculator.unit(input))),
                       .remedy = either(say("Check the exports, or give it yourself as {input}=VALUE.", key),
                                        say("Check the exports."))});
      scenario.fix(input, value, Setting::Source::measured);
    }
  });
}

Calculation calculation_of(const Request& request) {
  const Arguments& arguments = request.arguments;
  std::vector<std::string> words = request.words;
  Calculation calculation{first_scenario(request, words)};
  Scenario& scenario = calculation.scenario;
  apply_words(words, scenario);
  const bool changed = !words.empty() || arguments.has(options::solve);
  if (changed && arguments.has(options::save_scenario)) scenario.name.clear();
  scenario.is_changed = changed && !arguments.has(options::title);
  if (arguments.has(options::title)) scenario.name = arguments.text(options::title);

  if (arguments.has(options::solve) != arguments.has(options::target)) {
    throw UsageError(
        {.cause = say("{solve} and {target} go together", options::solve, options::target),
         .remedy = either(say("Write, for instance, --solve {input} --target {output}=50.",
                              scenario.calculator().swept, scenario.calculator().headlines.front()),
                          say("Give both."))});
  }
  if (const auto setting =
          arguments.parsed(options::solve, [&](std::string_view key) { return scenario.find(key); })) {
    const Result<Target> target = parse_target(arguments.text(options::target), scenario.calculator());
    calculation.goal.emplace(*setting, Arguments::accept(options::target, target));
    if (auto doubt = doubt_about_share(arguments.text(options::target), target->value,
                                       scenario.calculator().unit(target->output)))
      scenario.warnings.push_back(*doubt);
  }

  calculation.for_workbook = request.wants_workbook;
  calculation.seed = arguments.parsed(options::draws_seed, parse_seed).value_or(1);
  if (const Source* file = request.attachment(options::compare)) {
    calculation.compared = read_scenario(*file);
    if (&calculation.compared->calculator() != &scenario.calculator())
      throw other_calculator(*file, *calculation.compared, scenario.calculator());
  }
  return calculation;
}

void save_scenario(const Scenario& scenario, const std::string& path) {
  try {
    if (os::exists(path)) read_scenario({.name = path, .open = [&] { return file_stream(path); }});
  } catch (const Failure&) {
    throw Failure(
        {.file = path,
         .cause = say("it exists and is no scenario that this program can read, so it is not replaced"),
         .remedy = say("Give {option} another name.", options::save_scenario)});
  }
  write_whole_file(path, scenario_text(scenario));
}

/// Segments and scenarios are often named after partners.
void hide_segment_names(Calculation& calculation) {
  calculation.scenario.name.clear();
  if (calculation.compared) calculation.compared->name.clear();
  std::vector<std::string> seen;
  for (Scenario* scenario :
       {&calculation.scenario, calculation.compared ? &*calculation.compared : nullptr}) {
    for (std::size_t i = 0; scenario != nullptr && i < scenario->segments().size(); ++i) {
      const std::string name = lower(scenario->segments()[i]);
      if (std::count(seen.begin(), seen.end(), name) == 0) seen.push_back(name);
      scenario->rename_segment(
          i, "segment" + std::to_string(std::find(seen.begin(), seen.end(), name) - seen.begin() + 1));
    }
  }
}

}  // namespace

Outcome run_calc(const Request& request) {
  const Arguments& arguments = request.arguments;
  if (request.words.empty() && arguments.empty())
    return {Report{.title = say("Calculators"),
                   .version = std::string(program_version),
                   .tables = {calculators_table()},
                   .main_tables = {"calculators"},
                   .layout = Layout::figures}};

  Calculation calculation = calculation_of(request);
  Scenario& scenario = calculation.scenario;
  calculation.from_data = arguments.has(options::from);
  Outcome outcome = calculation.from_data ? measure(request, scenario) : Outcome{Report()};
  for (const std::string& key : arguments.all(options::measured)) {
    const std::size_t setting = Arguments::accept(options::measured, scenario.find(key));
    scenario.fix(setting, scenario.values()[setting], Setting::Source::measured);
    calculation.from_data = true;
  }
  calculation.sweep =
      arguments.parsed(options::sweep, [&](std::string_view text) { return parse_sweep(text, scenario); });
  const auto now = arguments.parsed(
      options::now, [](std::string_view text) { return parse_moment(text, Zone(), DateOrder::unknown); });
  std::vector<Diagnostic> warnings = outcome.warnings();
  warnings.insert(warnings.end(), scenario.warnings.begin(), scenario.warnings.end());
  if (arguments.has(options::anonymize)) hide_segment_names(calculation);

  Report report = calculate(calculation);
  auto& basis = std::get<Report>(outcome.result);
  report.version = program_version;
  report.as_of = now ? Zone().to_local(now->moment) : basis.as_of;
  std::tie(report.zone, report.inputs, report.skipped_files, report.warnings) =
      std::tie(basis.zone, basis.inputs, basis.skipped_files, basis.warnings);
  report.warnings.insert(report.warnings.end(), scenario.warnings.begin(), scenario.warnings.end());
  order_by_urgency(report.findings);
  if (arguments.has(options::save_scenario)) save_scenario(scenario, arguments.text(options::save_scenario));
  return {std::move(report), outcome.rejected_rows, [warnings] { return warnings; }};
}

std::string calc_help(const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    if (const Result<const Calculator*> found = find_calculator(word)) return describe(**found);
  }
  return "`basiscope calc NAME --help` lists the inputs and formulas of one calculator.\n";
}

}  // namespace basiscope
