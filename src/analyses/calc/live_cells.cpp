#include "calc/live_cells.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "calc/quantity.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

using Part = std::optional<std::size_t>;

std::string cell_name(std::string_view key, Part segment) {
  return segment ? fmt::format("{}_{}", key, *segment + 1) : std::string(key);
}

/// Writes formulas in which a variable is its named cell, unless another cell stands in for it.
class FormulaWriter {
 public:
  explicit FormulaWriter(const Scenario& scenario)
      : scenario_(scenario), calculator_(scenario.calculator()) {}

  std::map<std::string, std::string> stand_ins;

  std::string reference(std::size_t variable, Part segment) const {
    std::string name = "0";
    if (variable >= calculator_.inputs.size()) {
      name = cell_name(calculator_.output(variable).key, segment);
    } else if (const Part setting = segment ? scenario_.setting_for(*segment, variable) : variable) {
      name = cell_name(calculator_.inputs[variable].key, scenario_.settings()[*setting].segment);
    }
    const auto found = stand_ins.find(name);
    return found == stand_ins.end() ? name : found->second;
  }

  std::string formula(std::size_t variable, Part segment) const {
    const CalcOutput& output = calculator_.output(variable);
    const std::size_t segments = scenario_.segments().size();
    if (segment || segments == 0 || output.total == CalcOutput::Total::overall)
      return output.expression.for_excel([&](std::size_t used) { return reference(used, segment); },
                                         fmt::format("\"{}\"", never_word(output.unit).text()));

    std::vector<std::string> parts;
    std::vector<std::string> weights;
    std::vector<std::string> weighted;
    for (std::size_t each = 0; each < segments; ++each) {
      parts.push_back(reference(variable, each));
      weights.push_back(reference(calculator_.volume(), each));
      weighted.push_back(parts.back() + '*' + weights.back());
    }
    if (output.total == CalcOutput::Total::sum) return join(parts, "+");
    return fmt::format("IF({0}>0,({1})/({0}),({2})/{3})", join(weights, "+"), join(weighted, "+"),
                       join(parts, "+"), segments);
  }

 private:
  const Scenario& scenario_;
  const Calculator& calculator_;
};

}  // namespace

LiveCell live_input(const Scenario& scenario, std::size_t setting) {
  const CalcInput& input = scenario.input_of(setting);
  return {.name = cell_name(input.key, scenario.settings()[setting].segment),
          .entry = LiveCell::Entry{input.allowed.least,
                                   input.allowed.most,
                                   input.role == CalcInput::Role::whole,
                                   {input.words.begin(), input.words.end()}}};
}

LiveCell live_output(const Scenario& scenario, std::size_t variable, Part segment) {
  const FormulaWriter writer(scenario);
  return {writer.reference(variable, segment), writer.formula(variable, segment)};
}

std::vector<std::string> add_live_evaluation(const Scenario& scenario, std::size_t setting,
                                             std::size_t value_column, const Evaluator& evaluate,
                                             const std::vector<double>& whole, std::vector<LiveCell>& row) {
  const Calculator& calculator = scenario.calculator();
  const FormulaWriter usual(scenario);
  FormulaWriter writer(scenario);
  writer.stand_ins[live_input(scenario, setting).name] = LiveCell::column(value_column);
  // What the setting does not reach needs no cell of its own.
  const auto add = [&](std::size_t variable, Part segment, double value) {
    std::string formula = writer.formula(variable, segment);
    if (formula == usual.formula(variable, segment)) return;
    writer.stand_ins[usual.reference(variable, segment)] = LiveCell::column(row.size());
    row.push_back(
        {.formula = std::move(formula),
         .hidden_value = std::isfinite(value) ? Value(value) : never_word(calculator.unit(variable)).text()});
  };

  std::vector<std::string> results;
  for (std::size_t variable = calculator.inputs.size(); variable < calculator.variables(); ++variable) {
    const bool overall = calculator.output(variable).total == CalcOutput::Total::overall;
    for (std::size_t segment = 0; segment < scenario.segments().size() && !overall; ++segment)
      add(variable, segment, evaluate.of_segment(segment)[variable]);
    add(variable, {}, whole[variable]);
    results.push_back(writer.reference(variable, {}));
  }
  return results;
}

}  // namespace basiscope
