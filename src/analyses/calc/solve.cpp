#include "calc/solve.hpp"

#include <cmath>

#include "calc/quantity.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

Value with_all_digits(double number, const CalcInput& input) {
  if (!input.words.empty()) return quantity(number, input);
  return joined({say("{number:.9}", number * (input.unit == Unit::share ? 100 : 1)),
                 translatable(symbol_of(input.unit))},
                " ");
}

}  // namespace

Result<Target> parse_target(std::string_view text, const Calculator& calculator) {
  const std::size_t sign = text.find_first_of("<>=");
  const std::size_t number = text.find_first_not_of("<>= ", sign);
  const std::string_view signs = text.substr(std::min(sign, text.size()), number - sign);
  const bool is_floor = contains(signs, ">");
  const bool is_ceiling = contains(signs, "<");
  if (number == std::string_view::npos || (is_floor && is_ceiling)) {
    return fail({.value = std::string(text),
                 .cause = say("a target needs an output and a value"),
                 .remedy = either(say("Write it as {output}=50.", calculator.headlines.front()),
                                  say("Write it as 50, <=50 or >=50."))});
  }
  const Result<std::size_t> output = calculator.find_output(text.substr(0, sign));
  if (!output) return fail(output.error());
  Result<double> value = parse_quantity(text.substr(number), calculator.unit(*output));
  if (value && !(*value >= 0 && std::isfinite(*value)))
    value = fail({.cause = say("a target is out of range"), .remedy = say("Choose a finite one from 0.")});
  if (!value) {
    value.error().value = text;
    return fail(value.error());
  }
  const bool gain = calculator.output(*output).sense == CalcOutput::Sense::gain;
  return Target{*output, *value, is_floor || (gain && !is_ceiling)};
}

Solution solve(const Scenario& scenario, std::size_t setting, const Target& target) {
  constexpr int kept_digits = 6;
  const CalcInput& input = scenario.input_of(setting);
  Evaluator evaluate(scenario);
  const auto at = [&](double value) { return evaluate.with(setting, value)[target.output]; };
  const auto holds = [&](double value) { return target.is_met_by(at(value)); };

  const auto [least, most] = input.allowed;
  if (holds(least) == holds(most)) {
    const bool wants_highest = holds(least) != target.at_least;
    const double nearest = (at(most) > at(least)) == wants_highest && at(most) != at(least) ? most : least;
    return {holds(least) ? Solution::Kind::always : Solution::Kind::never, nearest, at(nearest)};
  }

  const bool up_to = holds(least);
  const bool stepped = input.goes_in_steps() || !input.words.empty();
  double good = up_to ? least : most;
  double bad = up_to ? most : least;
  for (int round = 0; round < 200; ++round) {
    const double middle = stepped ? std::floor((good + bad) / 2) : (good + bad) / 2;
    if (middle == good || middle == bad) break;
    (holds(middle) ? good : bad) = middle;
  }
  if (good < 1e-12) good = holds(0) ? 0 : good;
  if (!stepped && good > 0) {
    const double scale = std::pow(10, kept_digits - 1 - std::floor(std::log10(good)));
    const double nearest = std::round(good * scale);
    good = (holds(nearest / scale) ? nearest : nearest + (up_to ? -1 : 1)) / scale;
  }
  return {up_to ? Solution::Kind::up_to : Solution::Kind::from, good, at(good)};
}

Message describe(const Solution& solution, const Scenario& scenario, std::size_t setting,
                 const Target& target) {
  const CalcOutput& output = scenario.calculator().output(target.output);
  const CalcInput& input = scenario.input_of(setting);
  const Message key = key_or_label(scenario.key_of(setting), scenario.label_of(setting));
  const Message name = key_or_label(output.key, output.label);
  const Value limit = quantity(target.value, output.unit);
  const Message goal = target.at_least ? say("{output} at or above {limit}", name, limit)
                                       : say("{output} within {limit}", name, limit);
  // All its digits are shown, since a rounded value may miss the target.
  const Value value = input.unit == Unit::count ? quantity(solution.value, input.unit)
                                                : with_all_digits(solution.value, input);
  const Value reached = result_value(solution.reached, output.unit);
  using enum Solution::Kind;
  if (solution.kind == never)
    return say("There is no solution: no value of {input} keeps {goal}. The nearest is {result}, at {value}.",
               key, goal, reached, value);
  if (solution.kind == always)
    return say("Every allowed value of {input} keeps {goal}. Even at {value} it is {result}.", key, goal,
               value, reached);
  Message answer = !input.words.empty() ? say("To keep {goal}, {input} must be {value}.", goal, key, value)
                   : solution.kind == up_to
                       ? say("To keep {goal}, {input} must be at most {value}.", goal, key, value)
                       : say("To keep {goal}, {input} must be at least {value}.", goal, key, value);
  return answer.add(say("It is then {result}.", reached));
}

}  // namespace basiscope
