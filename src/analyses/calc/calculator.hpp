#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "calc/expression.hpp"
#include "report/report.hpp"
#include "util/diagnostic.hpp"

namespace basiscope {

struct Bounds {
  double least = 0;
  double most = 0;
};

struct CalcInput {
  enum class Role {
    plain,
    /// It must be a whole number.
    whole,
    /// It adds up over segments, so they do not inherit it. The first such input weighs their means.
    volume
  };
  std::string_view key;
  Phrase label;
  Unit unit;
  double usual;
  /// A value outside is refused. A share runs from 0 to 1.
  Bounds allowed;
  /// For sweeps and sliders.
  Bounds typical;
  /// Where to find the number.
  Phrase help;
  Role role = Role::plain;
  /// For a choice, whose value is an index into these.
  std::vector<std::string_view> words;
  /// The key of another input on which the measurement of this one depends.
  std::string_view measured_with;

  /// Sweeps and solving keep to whole numbers.
  bool goes_in_steps() const { return unit == Unit::count || unit == Unit::days || unit == Unit::years; }
};

struct CalcOutput {
  /// How segments make up the whole: an overall output takes its formula over their totals.
  enum class Total { sum, mean, overall };
  /// What a target means: a cost must stay within it, and a gain must reach it.
  enum class Sense { cost, gain };
  std::string_view key;
  Phrase label;
  Unit unit;
  /// Over the inputs and the outputs before it.
  std::string_view formula;
  Total total = Total::sum;
  Sense sense = Sense::cost;
  Expression expression;
};

struct Calculator;

/// The values of a calculator's inputs and outputs in one case, by their keys.
struct CalcFigures {
  const Calculator& calculator;
  const std::vector<double>& values;

  Value operator[](std::string_view key) const;
  std::vector<NamedValue> evidence(std::initializer_list<const char*> keys) const;
};

/// A finding, and the formula that says when it holds.
struct CalcCheck {
  std::string_view condition;
  Finding (*finding)(const CalcFigures&);
  Expression expression;
};

/// The one statement from which help, validation, results, shown formulas and Excel's formulas are made.
/// Its variables are numbered: the inputs, and then the outputs.
struct Calculator {
  std::string_view name;
  Phrase title;
  /// The result in a sentence.
  Message (*verdict)(const CalcFigures&);
  /// The main output, then others for the first page.
  std::vector<std::string_view> headlines;
  /// The input of the standard chart, and its outputs.
  std::string_view swept;
  std::vector<std::string_view> charted;
  /// The outputs at the end of the planning horizon, the main one first. Empty without yearly growth.
  std::vector<std::string_view> at_horizon;
  std::vector<CalcInput> inputs;
  std::vector<CalcOutput> outputs;
  /// Of those with one subject, only the first that holds is a finding.
  std::vector<CalcCheck> checks;
  std::vector<Phrase> assumptions;

  std::size_t variables() const { return inputs.size() + outputs.size(); }
  const CalcOutput& output(std::size_t variable) const { return outputs[variable - inputs.size()]; }
  Unit unit(std::size_t variable) const {
    return variable < inputs.size() ? inputs[variable].unit : output(variable).unit;
  }

  /// By a key that the user typed.
  Result<std::size_t> find_input(std::string_view key) const;
  Result<std::size_t> find_output(std::string_view key) const;
  /// By a key of the calculator's own.
  std::size_t variable(std::string_view key) const;

  /// The input that each segment must give.
  std::size_t volume() const;
  /// Whether the input concerns the system as a whole, so that a segment cannot have its own.
  bool is_shared(std::size_t input) const;

  /// Parses the formulas.
  void compile();
};

/// An input or output within a sentence: its key where keys are typed, and its label in documents and the web
/// app.
Message key_or_label(std::string_view key, const Message& label);

std::span<const Calculator> calculators();
Result<const Calculator*> find_calculator(std::string_view name);

}  // namespace basiscope
