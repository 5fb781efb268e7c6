#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace basiscope {

/// A formula over numbered variables, which can be evaluated or written for Excel.
///
/// It has numbers, + - * / ^, the comparisons = > >=, brackets, and the functions if, max, ceil and
/// erlang_b. `name = "word"` tests a choice, and `never` is the result that does not exist.
class Expression {
 public:
  struct Variable {
    std::string_view name;
    /// If it is a choice: its value is an index into these.
    std::span<const std::string_view> words;
  };

  Expression() = default;
  /// Formulas are part of the program, so a wrong one throws `std::logic_error`.
  Expression(std::string_view text, std::span<const Variable> variables);

  /// `never` is infinity.
  double evaluate(std::span<const double> values) const { return evaluate(nodes_.back(), values); }

  /// Without the leading "=". `never` is what to write for that result.
  std::string for_excel(const std::function<std::string(std::size_t)>& reference,
                        std::string_view never) const;

  bool uses(std::size_t variable) const;

 private:
  enum class Operation {
    number,
    variable,
    word,
    never,
    equal,
    greater,
    at_least,
    add,
    subtract,
    multiply,
    divide,
    power,
    choose,
    max,
    ceil,
    erlang_b
  };
  struct Node {
    Operation operation;
    std::vector<std::size_t> operands;
    double number = 0;
    std::size_t variable = 0;
    std::string_view word;
  };
  class Parser;
  struct Syntax;
  static std::span<const Syntax> syntax();

  double evaluate(const Node& node, std::span<const double> values) const;

  /// Operands come before what uses them.
  std::vector<Node> nodes_;
};

}  // namespace basiscope
