#include "calc/tables.hpp"

#include <fmt/core.h>

#include <cmath>

#include "calc/live_cells.hpp"
#include "calc/quantity.hpp"

namespace basiscope {
namespace {

const TableColumn unit_column{.key = "unit", .label = say("Unit"), .for_programs = true};

Value shown_formula(const CalcOutput& output, bool segmented) {
  if (!segmented || output.total == CalcOutput::Total::overall) return output.formula;
  return output.total == CalcOutput::Total::sum ? say("Sum over the segments of {formula}", output.formula)
                                                : say("Mean by volume of {formula}", output.formula);
}

struct ShownSetting {
  std::string key;
  Message name;
  /// A range or a value.
  Value value;
  std::string typed;
};

std::vector<ShownSetting> shown_settings(const Scenario& scenario) {
  std::vector<ShownSetting> all;
  for (std::size_t i = 0; i < scenario.settings().size(); ++i) {
    if (!scenario.is_in_use(i)) continue;
    const Setting& setting = scenario.settings()[i];
    const CalcInput& input = scenario.input_of(i);
    all.push_back(
        {scenario.key_of(i), key_or_label(scenario.key_of(i), scenario.label_of(i)),
         setting.is_range() ? describe_bounds(setting.bounds, input) : quantity(setting.bounds.least, input),
         spell_input(setting.bounds, input)});
  }
  return all;
}

}  // namespace

Table inputs_table(const Scenario& scenario, bool from_data) {
  const std::array sources{from_data ? say("assumed") : say("default"), say("given"), say("solved"),
                           say("measured")};
  Table table{"inputs",
              calculation_section,
              say("Inputs"),
              {{"input", say("Input")},
               {"value", say("Value"), Unit::mixed},
               {"key", say("Key")},
               {"source", say("Source")},
               {"help", say("Where to find it")},
               unit_column,
               {.key = "typed", .label = say("As typed"), .for_programs = true}}};
  const std::vector<double> values = scenario.values();
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!scenario.is_in_use(i)) continue;
    const Setting& setting = scenario.settings()[i];
    const CalcInput& input = scenario.input_of(i);
    Message source = sources[static_cast<std::size_t>(setting.source)];
    if (setting.is_range()) source = say("middle of {range}", describe_bounds(setting.bounds, input));
    table.rows.push_back({scenario.label_of(i), quantity(values[i], input), scenario.key_of(i), source,
                          input.help, id_of(input.unit), spell_input(setting.bounds, input)});
    table.live.push_back({{}, live_input(scenario, i)});
  }
  return table;
}

Table results_table(const Scenario& scenario) {
  const Calculator& calculator = scenario.calculator();
  Table table{"results",
              calculation_section,
              say("Results"),
              {{"output", say("Result")},
               {"value", say("Value"), Unit::mixed},
               {"key", say("Key")},
               {"formula", say("Formula")},
               unit_column}};
  const std::vector<double> whole = Evaluator(scenario)(scenario.values());
  for (std::size_t variable = calculator.inputs.size(); variable < whole.size(); ++variable) {
    const CalcOutput& output = calculator.output(variable);
    table.rows.push_back({output.label, result_value(whole[variable], output.unit), output.key,
                          shown_formula(output, !scenario.segments().empty()), id_of(output.unit)});
    table.live.push_back({{}, live_output(scenario, variable)});
  }
  return table;
}

Table segments_table(const Scenario& scenario) {
  const Calculator& calculator = scenario.calculator();
  std::vector<std::size_t> variables;
  for (std::size_t variable = calculator.inputs.size(); variable < calculator.variables(); ++variable) {
    if (calculator.output(variable).total == CalcOutput::Total::overall) continue;
    const bool main = calculator.output(variable).key == calculator.headlines.front();
    variables.insert(main ? variables.begin() : variables.end(), variable);
  }
  Table table{"segments", calculation_section, say("Results by segment"), {{"segment", say("Segment")}}};
  for (const std::size_t variable : variables) {
    const CalcOutput& output = calculator.output(variable);
    table.columns.push_back({std::string(output.key), output.label, output.unit});
  }
  Evaluator evaluate(scenario);
  evaluate(scenario.values());
  for (std::size_t segment = 0; segment < scenario.segments().size(); ++segment) {
    Row& row = table.rows.emplace_back(Row{scenario.segments()[segment]});
    std::vector<LiveCell>& live = table.live.emplace_back(1);
    for (const std::size_t variable : variables) {
      row.push_back(quantity(evaluate.of_segment(segment)[variable], calculator.unit(variable)));
      live.push_back(live_output(scenario, variable, segment));
    }
  }
  return table;
}

Table comparison_table(const Scenario& scenario, const Scenario& other) {
  Table table{"comparison",
              say("Comparison"),
              say("Side by side"),
              {{"item", say("Input or result")},
               {"other", other.name.empty() ? say("Other scenario") : other.title(), Unit::mixed},
               {"this", scenario.name.empty() ? say("This scenario") : scenario.title(), Unit::mixed},
               {"change", say("Change"), Unit::mixed},
               {"change_share", say("Change in %"), Unit::share},
               {"key", say("Key")},
               unit_column},
              say("Inputs that are the same in both are left out.")};
  std::vector<ShownSetting> theirs = shown_settings(other);
  for (const auto& [key, name, value, typed] : shown_settings(scenario)) {
    const auto found = std::ranges::find(theirs, key, &ShownSetting::key);
    const ShownSetting before = found == theirs.end() ? ShownSetting() : *found;
    if (found != theirs.end()) theirs.erase(found);
    if (before.typed != typed)
      table.rows.push_back({say("Input {key}", name), before.value, value, {}, {}, key, id_of(value.unit)});
  }
  for (const auto& [key, name, value, typed] : theirs)
    table.rows.push_back({say("Input {key}", name), value, {}, {}, {}, key, id_of(value.unit)});

  const Calculator& calculator = scenario.calculator();
  const std::vector<double> before = Evaluator(other)(other.values());
  const std::vector<double> after = Evaluator(scenario)(scenario.values());
  for (std::size_t i = calculator.inputs.size(); i < after.size(); ++i) {
    const CalcOutput& output = calculator.output(i);
    table.rows.push_back({output.label, result_value(before[i], output.unit),
                          result_value(after[i], output.unit), quantity(after[i] - before[i], output.unit),
                          quantity((after[i] - before[i]) / before[i], Unit::share), output.key,
                          id_of(output.unit)});
  }
  return table;
}

Table calculators_table() {
  Table table{"calculators",
              say("Calculators"),
              either(say("`basiscope calc NAME --help` lists the inputs of one"), {}),
              {{"name", say("Name")}, {"title", say("What it sizes")}, {"headline", say("Main result")}}};
  for (const Calculator& each : calculators())
    table.rows.push_back({each.name, each.title, each.output(each.variable(each.headlines.front())).label});
  return table;
}

std::string describe(const Calculator& calculator) {
  std::string text = fmt::format("Inputs of {}, with their defaults:\n", calculator.name);
  for (const CalcInput& input : calculator.inputs) {
    text +=
        fmt::format("  {:<28}{}; {}\n  {:28}{}\n",
                    fmt::format("{}={}", input.key, spell_input({input.usual, input.usual}, input)),
                    input.label.text(), describe_bounds(input.allowed, input).text(), "", input.help.text());
  }
  text += "\nResults:\n";
  for (const CalcOutput& output : calculator.outputs) {
    const std::string_view symbol = symbol_of(output.unit);
    text += fmt::format("  {:<28}{}{}{}\n  {:28}= {}\n", output.key, output.label.text(),
                        symbol.empty() ? "" : ", in ", symbol, "", output.formula);
  }
  return text;
}

}  // namespace basiscope
