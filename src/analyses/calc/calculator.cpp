#include "calc/calculator.hpp"

#include <algorithm>

#include "calc/quantity.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

template <class Item, class Key>
Result<std::size_t> find_key(std::span<const Item> items, Key key_of, std::string_view typed, Message cause) {
  const auto plain = [](std::string_view key) {
    std::string text = lower(trim(key));
    std::replace(text.begin(), text.end(), '-', '_');
    return text;
  };
  std::vector<std::string> keys;
  for (const Item& item : items) {
    if (plain(item.*key_of) == plain(typed)) return keys.size();
    keys.emplace_back(item.*key_of);
  }
  return fail({.value = std::string(typed), .cause = std::move(cause), .remedy = suggest(typed, keys)});
}

}  // namespace

Value CalcFigures::operator[](std::string_view key) const {
  const std::size_t i = calculator.variable(key);
  return result_value(values[i], calculator.unit(i));
}

std::vector<NamedValue> CalcFigures::evidence(std::initializer_list<const char*> keys) const {
  std::vector<NamedValue> facts;
  facts.reserve(keys.size());
  for (const char* key : keys) {
    const std::size_t i = calculator.variable(key);
    const Phrase label =
        i < calculator.inputs.size() ? calculator.inputs[i].label : calculator.output(i).label;
    facts.push_back({key, label, quantity(values[i], calculator.unit(i))});
  }
  return facts;
}

Result<std::size_t> Calculator::find_input(std::string_view key) const {
  return find_key(std::span(inputs), &CalcInput::key, key, say("this is not an input of {calculator}", name));
}

Result<std::size_t> Calculator::find_output(std::string_view key) const {
  return find_key(std::span(outputs), &CalcOutput::key, key,
                  say("this is not an output of {calculator}", name))
      .map([&](std::size_t index) { return inputs.size() + index; });
}

std::size_t Calculator::variable(std::string_view key) const {
  const Result<std::size_t> input = find_input(key);
  return input ? *input : find_output(key).value();
}

std::size_t Calculator::volume() const {
  const auto is_volume = [](const CalcInput& input) { return input.role == CalcInput::Role::volume; };
  return static_cast<std::size_t>(std::find_if(inputs.begin(), inputs.end(), is_volume) - inputs.begin());
}

bool Calculator::is_shared(std::size_t input) const {
  const auto is_overall_in = [&](const CalcOutput& each) {
    return each.total == CalcOutput::Total::overall && each.expression.uses(input);
  };
  return inputs[input].unit == Unit::years || std::any_of(outputs.begin(), outputs.end(), is_overall_in);
}

void Calculator::compile() {
  std::vector<Expression::Variable> known;
  known.reserve(variables());
  for (const CalcInput& input : inputs) known.push_back({input.key, input.words});
  for (CalcOutput& each : outputs) {
    each.expression = Expression(each.formula, known);
    known.push_back({each.key});
  }
  for (CalcCheck& check : checks) check.expression = Expression(check.condition, known);
}

Message key_or_label(std::string_view key, const Message& label) {
  return as_setting(key, say("“{label}”", label));
}

Result<const Calculator*> find_calculator(std::string_view name) {
  return find_key(calculators(), &Calculator::name, name, say("this is not a calculator"))
      .map([](std::size_t index) { return &calculators()[index]; });
}

}  // namespace basiscope
