#include "calc/calculate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "calc/quantity.hpp"
#include "calc/tables.hpp"
#include "calc/uncertainty.hpp"
#include "rules/calc.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr Phrase what_if_section = say("What if");

/// Puts in the value of each {key}, and notes it in `facts`.
std::string fill_in(std::string_view text, const Calculator& calculator, const std::vector<double>& whole,
                    std::vector<NamedValue>* facts = nullptr) {
  std::string filled;
  for (const std::string_view piece : split(text, '{')) {
    const std::size_t end = piece.find('}');
    if (end != std::string_view::npos) {
      const std::string key(piece.substr(0, end));
      const std::size_t i = calculator.variable(key);
      filled += display_quantity(whole[i], calculator.unit(i));
      const std::string_view label =
          i < calculator.inputs.size() ? calculator.inputs[i].label : calculator.output(i).label;
      if (facts != nullptr)
        facts->push_back({key, std::string(label), quantity(whole[i], calculator.unit(i))});
    }
    filled += piece.substr(end + 1);
  }
  return filled;
}

std::vector<std::size_t> variables_of(const Calculator& calculator,
                                      const std::vector<std::string_view>& keys) {
  std::vector<std::size_t> variables;
  variables.reserve(keys.size());
  for (const std::string_view key : keys) variables.push_back(calculator.variable(key));
  return variables;
}

void add_solution(Scenario& scenario, std::size_t setting, const Target& target, Report& report) {
  const Solution solution = solve(scenario, setting, target);
  const std::string key = scenario.key_of(setting);
  const bool found = solution.kind != Solution::Kind::never;
  report.verdict = describe(solution, scenario, setting, target) + ' ';
  report.metrics.push_back({{"solved." + key, scenario.label_of(setting) + ", solved",
                             when(found, quantity(solution.value, scenario.input_of(setting)))},
                            {},
                            Metric::Rank::headline,
                            Metric::Basis::calculated});
  if (solution.kind == Solution::Kind::up_to || solution.kind == Solution::Kind::from) {
    scenario.fix(setting, solution.value, Setting::Source::solved);
    return;
  }
  report.verdict += "With the inputs as they are: ";
  if (found) return;
  report.findings.push_back(
      {rules::calc_no_solution,
       Severity::warning,
       key,
       describe(solution, scenario, setting, target),
       {{"nearest", say("Nearest result"),
         quantity(solution.reached, scenario.calculator().unit(target.output))}},
       say("Ease the target, or solve for another input. The tornado chart shows which ones matter.")});
}

/// Of the checks with one subject, only the first that holds is a finding. One that holds for a tenth of the
/// draws is a warning, and shows such a case.
void add_checks(const Calculator& calculator, const std::vector<double>& whole, const Draws& draws,
                Report& report) {
  std::set<std::string_view> subjects;
  const auto add = [&](const CalcCheck& check, const std::vector<double>& values, Severity severity,
                       const std::string& lead) {
    if (!subjects.insert(check.subject).second) return;
    Finding finding{check.rule, severity, std::string(check.subject)};
    finding.summary = lead + fill_in(check.summary, calculator, values, &finding.evidence);
    finding.action = fill_in(check.action, calculator, values);
    report.findings.push_back(std::move(finding));
  };
  for (const CalcCheck& check : calculator.checks) {
    const auto holds = [&](const std::vector<double>& values) {
      return check.expression.evaluate(values) != 0;
    };
    const double share = ratio(std::count_if(draws.begin(), draws.end(), holds), std::ssize(draws));
    if (holds(whole)) {
      add(check, whole, check.severity, "");
    } else if (share >= 0.1) {
      add(check, *std::find_if(draws.begin(), draws.end(), holds), Severity::warning,
          fmt::format("This happens in {} of the cases within your ranges. In one of them: ",
                      format_share(share)));
    }
  }
}

void add_metrics(const Calculator& calculator, const std::vector<double>& whole,
                 const std::vector<std::size_t>& headlines, Report& report) {
  const auto add = [&](std::size_t variable, Metric::Rank rank) {
    const CalcOutput& output = calculator.output(variable);
    report.metrics.push_back(
        {{std::string(output.key), std::string(output.label), quantity(whole[variable], output.unit)},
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
  const auto describe_as = [&](Table& table, const std::string& what) {
    table.id = id;
    table.section = what_if_section;
    table.title = what + ", by " + scenario.label_of(sweep.setting);
  };
  Chart chart{sweep_table(scenario, sweep, charted, live),
              input.words.empty() ? Chart::Kind::lines : Chart::Kind::bars};
  std::vector<std::string> labels;
  for (std::size_t i = 1; i < chart.columns.size(); ++i) labels.push_back(chart.columns[i].label);
  describe_as(chart, join(labels, " and "));
  if (input.words.empty() && std::string_view(id) == "sweep") {
    chart.mark = quantity(scenario.values()[sweep.setting], input);
    chart.note +=
        fmt::format("{}The chosen value is {}.", chart.note.empty() ? "" : " ", chart.mark.display());
  }
  report.add(std::move(chart));
  Table table = sweep_table(scenario, sweep, listed, live);
  describe_as(table, "Results");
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
  report.verdict += fmt::format(" {}, in {}: {}.", calculator.output(outputs.front()).label,
                                display_quantity(horizon, Unit::years),
                                display_quantity(then, calculator.unit(outputs.front())));
  return true;
}

void add_assumptions(const Scenario& scenario, bool from_data, Report& report) {
  std::vector<std::string> defaults;
  for (std::size_t i = 0; i < scenario.settings().size(); ++i) {
    if (scenario.settings()[i].source == Setting::Source::usual && scenario.is_in_use(i))
      defaults.push_back(scenario.label_of(i));
  }
  report.assumptions.emplace_back(
      from_data ? "This is an estimate. Its measured inputs are averages of the exports, without bulk days. "
                  "Retentions are as far back as the exports are complete."
                : "This is an estimate from the inputs. Nothing in it was measured on a system.");
  if (!defaults.empty())
    report.assumptions.push_back("Default values are used for: " + join(defaults, "; ") + '.');
  for (std::size_t i = 0; i < scenario.settings().size(); ++i) {
    if (!scenario.settings()[i].is_range() || !scenario.is_in_use(i)) continue;
    report.assumptions.push_back(
        fmt::format("{} is from {}. Single results take the middle of that.", scenario.label_of(i),
                    describe_bounds(scenario.settings()[i].bounds, scenario.input_of(i))));
  }
  const std::vector<std::string_view>& own = scenario.calculator().assumptions;
  for (const std::string_view each : own) report.assumptions.emplace_back(each);
  report.assumptions.emplace_back(size_convention);
}

}  // namespace

Report calculate(Calculation& calculation) {
  Scenario& scenario = calculation.scenario;
  const Calculator& calculator = scenario.calculator();
  Report report{.title = std::string(calculator.title) + (scenario.name.empty() ? "" : ": " + scenario.name)};
  report.is_estimate = true;
  if (calculation.goal) add_solution(scenario, calculation.goal->first, calculation.goal->second, report);
  const std::vector<double> whole = Evaluator(scenario)(scenario.values());
  report.verdict += fill_in(calculator.verdict, calculator, whole);
  const Draws draws = draw_from_ranges(scenario, calculation.seed);
  add_checks(calculator, whole, draws, report);
  if (calculation.goal && !draws.empty()) {
    const Target& target = calculation.goal->second;
    const auto met = std::count_if(draws.begin(), draws.end(), [&](const std::vector<double>& draw) {
      return target.is_met_by(draw[target.output]);
    });
    report.verdict += fmt::format(
        " That is with each range at its middle: the target holds in {} of the cases within them.",
        format_share(ratio(met, std::ssize(draws))));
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
