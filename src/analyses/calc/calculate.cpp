#include "calc/calculate.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "calc/checks.hpp"
#include "calc/quantity.hpp"
#include "calc/tables.hpp"
#include "calc/uncertainty.hpp"

namespace basiscope {
namespace {

constexpr Phrase what_if_section = say("What if");

std::vector<std::size_t> variables_of(const Calculator& calculator,
                                      const std::vector<std::string_view>& keys) {
  std::vector<std::size_t> variables;
  variables.reserve(keys.size());
  for (const std::string_view key : keys) variables.push_back(calculator.variable(key));
  return variables;
}

/// Returns whether the solution is now the setting's value.
bool add_solution(Scenario& scenario, std::size_t setting, const Target& target, Report& report) {
  const Solution solution = solve(scenario, setting, target);
  const bool found = solution.kind != Solution::Kind::never;
  report.verdict = describe(solution, scenario, setting, target);
  const bool is_any = solution.kind == Solution::Kind::always;
  const Message label = say("{input}, solved", scenario.label_of(setting));
  // If every value holds, a program still gets one of them. A person would take it for the limit.
  report.metrics.push_back({{"solved." + scenario.key_of(setting), label,
                             when(found, quantity(solution.value, scenario.input_of(setting)))},
                            {},
                            is_any ? Metric::Rank::in_a_table : Metric::Rank::headline,
                            Metric::Basis::calculated});
  if (is_any)
    report.metrics.push_back({{"solution", label, term("any", say("any value"))},
                              {},
                              Metric::Rank::headline,
                              Metric::Basis::calculated});
  if (!found) report.findings.push_back(no_solution(solution, scenario, setting, target));
  if (!found || is_any) return false;
  scenario.fix(setting, solution.value, Setting::Source::solved);
  return true;
}

/// A check that holds for a tenth of the draws is a warning, and shows such a case.
void add_checks(const Calculator& calculator, const std::vector<double>& whole, const Draws& draws,
                Report& report) {
  std::set<std::string> subjects;
  for (const CalcCheck& check : calculator.checks) {
    const auto holds = [&](const std::vector<double>& values) {
      return check.expression.evaluate(values) != 0;
    };
    const double share = ratio(std::count_if(draws.begin(), draws.end(), holds), std::ssize(draws));
    if (!holds(whole) && share < 0.1) continue;
    Finding finding =
        check.finding({calculator, holds(whole) ? whole : *std::find_if(draws.begin(), draws.end(), holds)});
    if (!holds(whole)) {
      finding.severity = Severity::warning;
      finding.summary =
          say("This happens in {share} of the cases within your ranges. In one of them: {finding}",
              Value::share(share), finding.summary);
    }
    if (subjects.insert(finding.subject).second) report.findings.push_back(std::move(finding));
  }
}

void add_metrics(const Calculator& calculator, const std::vector<double>& whole,
                 const std::vector<std::size_t>& headlines, Report& report) {
  const auto add = [&](std::size_t variable, Metric::Rank rank) {
    const CalcOutput& output = calculator.output(variable);
    report.metrics.push_back({{std::string(output.key), output.label, quantity(whole[variable], output.unit)},
                              {},
                              rank,
                              Metric::Basis::calculated});
  };
  for (const std::size_t variable : headlines) add(variable, Metric::Rank::headline);
  for (std::size_t variable = calculator.inputs.size(); variable < whole.size(); ++variable) {
    if (std::count(headlines.begin(), headlines.end(), variable) == 0)
      add(variable, Metric::Rank::in_a_table);
  }
}

void add_curve(const char* id, const Scenario& scenario, bool live, const Sweep& sweep,
               const std::vector<std::size_t>& charted, const std::vector<std::size_t>& listed,
               Report& report) {
  const CalcInput& input = scenario.input_of(sweep.setting);
  const auto describe_as = [&](Table& table, const Message& what) {
    table.id = id;
    table.section = what_if_section;
    table.title = say("{results}, by {input}", what, scenario.label_of(sweep.setting));
  };
  Chart chart{sweep_table(scenario, sweep, charted, live),
              input.words.empty() ? Chart::Kind::lines : Chart::Kind::bars};
  Message labels = chart.columns[1].label;
  for (std::size_t i = 2; i < chart.columns.size(); ++i)
    labels = say("{first} and {second}", labels, chart.columns[i].label);
  describe_as(chart, labels);
  if (input.words.empty() && std::string_view(id) == "sweep") {
    chart.mark = quantity(scenario.values()[sweep.setting], input);
    chart.note = say("The chosen value is {value}.", chart.mark);
  }
  report.add(std::move(chart));
  Table table = sweep_table(scenario, sweep, listed, live);
  describe_as(table, say("Results"));
  report.add(std::move(table));
}

/// `wanted`, or the first output that the sweep moves if it moves none of those.
std::vector<std::size_t> worth_a_chart(const Scenario& scenario, const Sweep& sweep,
                                       std::vector<std::size_t> wanted, const std::vector<std::size_t>& all) {
  Evaluator evaluate(scenario);
  const std::vector<double> first = evaluate.with(sweep.setting, sweep.values.front());
  const std::vector<double> last = evaluate.with(sweep.setting, sweep.values.back());
  const auto moves = [&](std::size_t variable) { return first[variable] != last[variable]; };
  const auto moved = std::find_if(all.begin(), all.end(), moves);
  if (std::any_of(wanted.begin(), wanted.end(), moves) || moved == all.end()) return wanted;
  return {*moved};
}

void add_sweep(const Calculation& calculation, std::vector<std::size_t> listed, Report& report) {
  Scenario scenario = calculation.scenario;
  const Calculator& calculator = scenario.calculator();
  // Where every segment has its own value, the first one's is swept.
  const std::string usual = (scenario.find(calculator.swept) ? "" : scenario.segments().front() + '.') +
                            std::string(calculator.swept);
  const Result<Sweep> sweep =
      calculation.sweep
          ? *calculation.sweep
          : parse_sweep(calculation.goal ? scenario.key_of(calculation.goal->first) : usual, scenario);
  for (std::size_t variable = calculator.inputs.size(); variable < calculator.variables(); ++variable) {
    if (std::count(listed.begin(), listed.end(), variable) == 0) listed.push_back(variable);
  }
  std::vector<std::size_t> charted = variables_of(calculator, calculator.charted);
  if (calculation.goal) charted = {calculation.goal->second.output};
  if (!scenario.input_of(sweep.value().setting).words.empty()) charted = {listed.front()};
  add_curve("sweep", scenario, calculation.for_workbook, *sweep,
            worth_a_chart(scenario, *sweep, charted, listed), listed, report);
}

/// False if nothing changes over the years.
bool add_horizon(const Calculation& calculation, const std::vector<double>& whole, Report& report) {
  const Scenario& scenario = calculation.scenario;
  const Calculator& calculator = scenario.calculator();
  if (calculator.at_horizon.empty()) return false;
  const std::vector<std::size_t> outputs = variables_of(calculator, calculator.at_horizon);
  Sweep years{calculator.variable("years")};
  const double horizon = whole[years.setting];
  const double then = whole[outputs.front()];
  if (Evaluator(scenario).with(years.setting, 0)[outputs.front()] == then) return false;
  for (int year = 0; year < horizon; ++year) years.values.push_back(year);
  years.values.push_back(horizon);
  add_curve("horizon", scenario, calculation.for_workbook, years, {outputs.front()}, outputs, report);
  const CalcOutput& output = calculator.output(outputs.front());
  report.verdict.add(say("{result}, in {years}: {value}.", output.label, quantity(horizon, Unit::years),
                         result_value(then, output.unit)));
  return true;
}

void add_assumptions(const Scenario& scenario, bool from_data, Report& report) {
  std::vector<Value> defaults;
  for (std::size_t i = 0; i < scenario.settings().size(); ++i) {
    if (scenario.settings()[i].source == Setting::Source::usual && scenario.is_in_use(i))
      defaults.emplace_back(scenario.label_of(i));
  }
  report.assumptions.emplace_back(
      from_data
          ? say("This is an estimate. Its measured inputs are averages of the exports, without bulk days. "
                "Retentions are as far back as the exports are complete.")
          : say("This is an estimate from the inputs. Nothing in it was measured on a system."));
  if (!defaults.empty())
    report.assumptions.push_back(say("Default values are used for: {inputs}.", joined(defaults, "; ")));
  for (std::size_t i = 0; i < scenario.settings().size(); ++i) {
    if (!scenario.settings()[i].is_range() || !scenario.is_in_use(i)) continue;
    report.assumptions.push_back(say("{input} is from {range}. Single results take the middle of that.",
                                     scenario.label_of(i),
                                     describe_bounds(scenario.settings()[i].bounds, scenario.input_of(i))));
  }
  for (const Phrase each : scenario.calculator().assumptions) report.assumptions.emplace_back(each);
  report.assumptions.emplace_back(size_convention);
}

}  // namespace

Report calculate(Calculation& calculation) {
  Scenario& scenario = calculation.scenario;
  const Calculator& calculator = scenario.calculator();
  Report report{.title = joined({calculator.title, scenario.title()}, ": "), .layout = Layout::figures};
  const bool is_unsolved =
      calculation.goal && !add_solution(scenario, calculation.goal->first, calculation.goal->second, report);
  const std::vector<double> whole = Evaluator(scenario)(scenario.values());
  const Message result = calculator.verdict({calculator, whole});
  report.verdict.add(is_unsolved ? say("With the inputs as they are: {result}", result) : result);
  const Draws draws = draw_from_ranges(scenario, calculation.seed);
  add_checks(calculator, whole, draws, report);
  if (calculation.goal && !draws.empty()) {
    const Target& target = calculation.goal->second;
    const auto met = std::count_if(draws.begin(), draws.end(), [&](const std::vector<double>& draw) {
      return target.is_met_by(draw[target.output]);
    });
    report.verdict.add(
        say("That takes the middle of each range. Over the whole ranges, the target is met in {share} of the "
            "cases.",
            Value::share(ratio(met, std::ssize(draws)))));
  }

  if (calculation.sweep) report.main_tables.emplace_back("sweep");
  if (calculation.compared) {
    report.main_tables.emplace_back("comparison");
    report.add(comparison_table(scenario, *calculation.compared));
  }
  if (report.main_tables.empty()) report.main_tables = {"results", "inputs", "sensitivity"};
  report.add(results_table(scenario));
  report.add(inputs_table(scenario, calculation.from_data));
  report.add(segments_table(scenario));
  if (!scenario.segments().empty()) report.main_tables.emplace_back("segments");

  std::vector<std::size_t> headlines = variables_of(calculator, calculator.headlines);
  add_sweep(calculation, headlines, report);
  const bool grows = add_horizon(calculation, whole, report);
  if (grows) headlines.push_back(calculator.variable(calculator.at_horizon.front()));
  add_metrics(calculator, whole, headlines, report);

  // With spool in files, TST03 is empty whatever the inputs.
  const auto is_filled = [&](std::size_t variable) { return whole[variable] != 0; };
  const auto filled = std::find_if(headlines.begin(), headlines.end(), is_filled);
  std::size_t main = grows ? headlines.back() : filled != headlines.end() ? *filled : headlines.front();
  if (calculation.goal) main = calculation.goal->second.output;
  add_sensitivity(scenario, main, report);
  add_percentiles(calculator, draws, main, calculation.seed, report);
  add_assumptions(scenario, calculation.from_data, report);
  return report;
}

}  // namespace basiscope
