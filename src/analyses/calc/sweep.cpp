#include "calc/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "calc/live_cells.hpp"
#include "calc/quantity.hpp"
#include "util/scale.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// Both ends, and the round values between them.
std::vector<double> round_values(Bounds range, const CalcInput& input) {
  constexpr double most_steps = 100;
  const double span = range.most - range.least;
  const bool whole = input.goes_in_steps() || !input.words.empty();
  const double step = whole ? std::max(1.0, round_step(span / most_steps)) : round_step(span / 25);
  std::vector<double> values{range.least};
  const double first = std::floor(range.least / step + 1e-9) + 1;
  for (int i = 0; span > 0 && (first + i) * step < range.most - step * 1e-9; ++i)
    values.push_back((first + i) * step);
  if (span > 0) values.push_back(range.most);
  return values;
}

Diagnostic too_many_values(double count) {
  return {
      .cause = say("this gives {count:.0} values, and a sweep has at most {most}", count, most_sweep_steps),
      .remedy = say("Choose fewer, or a larger step.")};
}

Result<std::vector<double>> listed_values(std::string_view list, const CalcInput& input) {
  std::set<double> values;
  for (const std::string_view word : split(list, ',')) {
    const Result<Bounds> value = parse_input(word, input);
    if (!value) return fail(value.error());
    values.insert(value->least);
  }
  if (values.size() > most_sweep_steps) return fail(too_many_values(static_cast<double>(values.size())));
  return std::vector(values.begin(), values.end());
}

Result<std::vector<double>> stepped_values(Bounds range, std::string_view step_text, const CalcInput& input) {
  const double step = parse_quantity(step_text, input.unit).value_or(0);
  const double steps = std::floor((range.most - range.least) / step + 1e-9);
  if (!(step > 0) || (input.role == CalcInput::Role::whole && step != std::floor(step))) {
    return fail({.value = std::string(step_text),
                 .cause = say("the step must be above 0, and fit {input}", input.key),
                 .remedy = say("Choose another, or leave it out.")});
  }
  if (steps >= most_sweep_steps) return fail(too_many_values(steps + 1));
  std::vector<double> values;
  for (int i = 0; i <= steps; ++i) values.push_back(range.least + i * step);
  return values;
}

}  // namespace

Result<Sweep> parse_sweep(std::string_view text, Scenario& scenario) {
  const std::size_t equals = text.rfind('=');
  const Result<std::size_t> setting = scenario.find(text.substr(0, equals));
  if (!setting) return fail(setting.error());
  const CalcInput& input = scenario.input_of(*setting);
  if (equals == std::string_view::npos) {
    const Bounds present = scenario.settings()[*setting].bounds;
    const Bounds wide{std::min(input.typical.least, present.least),
                      std::max(input.typical.most, present.most)};
    return Sweep{*setting, round_values(present.least < present.most ? present : wide, input)};
  }
  const std::string_view rest = text.substr(equals + 1);
  const auto as_sweep = [&](std::vector<double> values) { return Sweep{*setting, std::move(values)}; };
  if (contains(rest, ",") && !contains(rest, "..")) return listed_values(rest, input).map(as_sweep);
  const std::size_t colon = rest.find(':');
  return parse_input(rest.substr(0, colon), input)
      .and_then([&](Bounds range) {
        return colon == std::string_view::npos ? round_values(range, input)
                                               : stepped_values(range, rest.substr(colon + 1), input);
      })
      .map(as_sweep);
}

Table sweep_table(const Scenario& scenario, const Sweep& sweep, const std::vector<std::size_t>& outputs,
                  bool live) {
  const Calculator& calculator = scenario.calculator();
  const CalcInput& input = scenario.input_of(sweep.setting);
  Table table{.columns = {{scenario.key_of(sweep.setting), scenario.label_of(sweep.setting), input.unit}}};
  for (const std::size_t variable : outputs) {
    const CalcOutput& output = calculator.output(variable);
    table.columns.push_back({std::string(output.key), output.label, output.unit});
  }
  Evaluator evaluate(scenario);
  for (const double value : sweep.values) {
    const std::vector<double>& whole = evaluate.with(sweep.setting, value);
    Row& row = table.rows.emplace_back(Row{quantity(value, input)});
    for (const std::size_t variable : outputs)
      row.push_back(result_value(whole[variable], calculator.unit(variable)));
    if (!live) continue;
    std::vector<LiveCell>& cells = table.live.emplace_back(row.size());
    const std::vector<std::string> results =
        add_live_evaluation(scenario, sweep.setting, 0, evaluate, whole, cells);
    for (std::size_t i = 0; i < outputs.size(); ++i)
      cells[i + 1].formula = results[outputs[i] - calculator.inputs.size()];
  }
  return table;
}

}  // namespace basiscope
