#include "calc/scenario.hpp"

#include <algorithm>
#include <cmath>

#include "calc/quantity.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {

Scenario::Scenario(const Calculator& calculator) : calculator_(&calculator) {
  for (const CalcInput& input : calculator.inputs)
    settings_.push_back({settings_.size(), std::nullopt, {input.usual, input.usual}});
}

Result<std::size_t> Scenario::place(std::string_view key, bool may_add_segment) {
  const std::size_t dot = key.rfind('.');
  const Result<std::size_t> input = calculator_->find_input(key.substr(dot + 1));
  if (!input || dot == std::string_view::npos) return input;
  const std::string_view own_key = calculator_->inputs[*input].key;
  if (calculator_->is_shared(*input)) {
    return fail({.value = std::string(key),
                 .cause = say("{input} concerns all segments together",
                              key_or_label(own_key, calculator_->inputs[*input].label)),
                 .remedy = say("Write {input} without a segment.", own_key)});
  }
  const std::string wanted(trim(key.substr(0, dot)));
  if (contains(wanted, "=")) {
    return fail({.value = std::string(key),
                 .cause = say("these are several inputs"),
                 .remedy = say("Put a blank between them.")});
  }
  const auto segment = static_cast<std::size_t>(
      std::find_if(segments_.begin(), segments_.end(),
                   [&](const std::string& each) { return equals_ignoring_case(each, wanted); }) -
      segments_.begin());
  if (segment == segments_.size()) {
    if (wanted.empty() || (!may_add_segment && segments_.empty()))
      return fail({.value = std::string(key),
                   .cause = say("there is no such segment"),
                   .remedy = say("Leave out the dot.")});
    if (!may_add_segment)
      return fail(
          {.value = wanted, .cause = say("there is no such segment"), .remedy = suggest(wanted, segments_)});
    if (segment == most_segments) {
      return fail({.cause = say("there are more than {most} segments", most_segments),
                   .remedy = say("Put the small ones together.")});
    }
    segments_.push_back(wanted);
  }
  const std::optional<std::size_t> present = setting_for(segment, *input);
  if (present && settings_[*present].segment) return *present;
  settings_.push_back({*input, segment, present ? settings_[*present].bounds : Bounds()});
  return settings_.size() - 1;
}

Result<std::size_t> Scenario::set(std::string_view key, std::string_view value, Setting::Source source) {
  return place(key, true).and_then([&](std::size_t setting) {
    return parse_input(value, input_of(setting)).map([&](Bounds bounds) {
      settings_[setting].bounds = bounds;
      settings_[setting].source = source;
      if (auto doubt = doubt_about_share(value, bounds.most, input_of(setting).unit))
        warnings.push_back(*doubt);
      return setting;
    });
  });
}

Result<void> Scenario::check() const {
  for (std::size_t segment = 0; segment < segments_.size(); ++segment) {
    if (setting_for(segment, calculator_->volume())) continue;
    return fail(
        {.value = segments_[segment],
         .cause = say("this segment has no volume"),
         .remedy = say("Check its spelling, or give it {input}.", input_of(calculator_->volume()).key)});
  }
  for (std::size_t input = 0; input < calculator_->inputs.size() && !segments_.empty(); ++input) {
    if (settings_[input].source == Setting::Source::usual || input_of(input).role != CalcInput::Role::volume)
      continue;
    return fail(
        {.cause = say("with segments, {input} is the sum of theirs and cannot be given",
                      key_or_label(key_of(input), label_of(input))),
         .remedy = say("Give the remainder a segment of its own, as in rest.{input}.", key_of(input))});
  }
  return {};
}

Result<std::size_t> Scenario::find(std::string_view key) {
  return place(key, false).and_then([&](std::size_t setting) -> Result<std::size_t> {
    if (is_in_use(setting)) return setting;
    return fail({.value = std::string(key),
                 .cause = say("each segment has its own"),
                 .remedy = say("Name one, as in {segment}.{input}.", segments_.front(), key_of(setting))});
  });
}

std::optional<std::size_t> Scenario::setting_for(std::size_t segment, std::size_t input) const {
  for (std::size_t i = calculator_->inputs.size(); i < settings_.size(); ++i) {
    if (settings_[i].segment == segment && settings_[i].input == input) return i;
  }
  return input_of(input).role == CalcInput::Role::volume ? std::nullopt : std::optional(input);
}

bool Scenario::is_in_use(std::size_t setting) const {
  if (segments_.empty() || settings_[setting].segment) return true;
  for (std::size_t segment = 0; segment < segments_.size(); ++segment) {
    if (setting_for(segment, setting) == setting) return true;
  }
  return false;
}

std::string Scenario::key_of(std::size_t setting) const {
  const std::optional<std::size_t> segment = settings_[setting].segment;
  return (segment ? segments_[*segment] + '.' : "") + std::string(input_of(setting).key);
}

Message Scenario::label_of(std::size_t setting) const {
  const std::optional<std::size_t> segment = settings_[setting].segment;
  const Phrase label = input_of(setting).label;
  return segment ? say("{input} ({segment})", label, segments_[*segment]) : label;
}

Message Scenario::title() const {
  return is_changed && !name.empty() ? say("{scenario}, changed", name) : verbatim(name);
}

std::vector<double> Scenario::values() const {
  std::vector<double> middles;
  middles.reserve(settings_.size());
  for (const Setting& setting : settings_) {
    const double middle = (setting.bounds.least + setting.bounds.most) / 2;
    middles.push_back(input_of(setting.input).role == CalcInput::Role::whole ? std::floor(middle) : middle);
  }
  return middles;
}

Evaluator::Evaluator(const Scenario& scenario)
    : calculator_(scenario.calculator()),
      volume_(calculator_.volume()),
      usual_(scenario.values()),
      sources_(scenario.segments().size()),
      parts_(sources_.size(), std::vector<double>(calculator_.variables())),
      whole_(calculator_.variables()) {
  for (std::size_t segment = 0; segment < sources_.size(); ++segment) {
    for (std::size_t input = 0; input < calculator_.inputs.size(); ++input)
      sources_[segment].push_back(scenario.setting_for(segment, input));
  }
}

const std::vector<double>& Evaluator::operator()(const std::vector<double>& values) {
  const std::size_t inputs = calculator_.inputs.size();
  std::copy_n(values.begin(), inputs, whole_.begin());
  for (std::size_t segment = 0; segment < parts_.size(); ++segment) {
    std::transform(sources_[segment].begin(), sources_[segment].end(), parts_[segment].begin(),
                   [&](std::optional<std::size_t> setting) { return setting ? values[*setting] : 0; });
  }
  for (std::size_t variable = inputs; variable < whole_.size(); ++variable) {
    const CalcOutput& output = calculator_.output(variable);
    if (parts_.empty() || output.total == CalcOutput::Total::overall) {
      whole_[variable] = output.expression.evaluate(whole_);
    } else {
      for (std::vector<double>& part : parts_) part[variable] = output.expression.evaluate(part);
      whole_[variable] = total(variable);
    }
  }
  return whole_;
}

const std::vector<double>& Evaluator::with(std::size_t setting, double value) {
  std::vector<double> values = usual_;
  values[setting] = value;
  return (*this)(values);
}

double Evaluator::total(std::size_t variable) const {
  double sum = 0;
  double weighted = 0;
  double weights = 0;
  for (const std::vector<double>& part : parts_) {
    sum += part[variable];
    weighted += part[variable] * part[volume_];
    weights += part[volume_];
  }
  if (calculator_.output(variable).total == CalcOutput::Total::sum) return sum;
  return weights > 0 ? weighted / weights : sum / static_cast<double>(parts_.size());
}

}  // namespace basiscope
