#include "calc/expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "util/number.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr int tightest = 5;

/// The share of calls that so many servers would lose without a queue.
double erlang_b(double servers, double load) {
  double lost = 1;
  for (int server = 1; server <= servers && lost > 1e-200; ++server)
    lost = load * lost / (server + load * lost);
  return lost;
}

}  // namespace

struct Expression::Syntax {
  Operation operation;
  std::string_view symbol;
  /// Operators bind from 1 to 4, and functions are tightest.
  int binding;
  std::size_t operands;
  const char* excel;
};

std::span<const Expression::Syntax> Expression::syntax() {
  using enum Operation;
  static constexpr auto all = std::to_array<Syntax>({
      {equal, "=", 1, 2, "{}={}"},
      {at_least, ">=", 1, 2, "{}>={}"},
      {greater, ">", 1, 2, "{}>{}"},
      {add, "+", 2, 2, "{}+{}"},
      {subtract, "-", 2, 2, "{}-{}"},
      {multiply, "*", 3, 2, "{}*{}"},
      {divide, "/", 3, 2, "{}/{}"},
      {power, "^", 4, 2, "{}^{}"},
      {choose, "if(", tightest, 3, "IF({},{},{})"},
      {max, "max(", tightest, 2, "MAX({},{})"},
      {ceil, "ceil(", tightest, 1, "ROUNDUP(ROUND({},9),0)"},
      {erlang_b, "erlang_b(", tightest, 2, "IF({1}=0,0,POISSON({0},{1},FALSE)/POISSON({0},{1},TRUE))"},
  });
  return all;
}

class Expression::Parser {
 public:
  Parser(std::string_view text, std::span<const Variable> variables, std::vector<Node>& nodes)
      : rest_(text), variables_(variables), nodes_(nodes) {
    parse(1);
    require(trim(rest_).empty());
  }

 private:
  void require(bool valid) const {
    if (!valid) throw std::logic_error("a formula is wrong before: " + std::string(rest_));
  }

  bool take(std::string_view symbol) {
    rest_ = trim(rest_);
    const bool found = rest_.starts_with(symbol);
    if (found) rest_.remove_prefix(symbol.size());
    return found;
  }

  const Syntax* take_symbol(int binding) {
    for (const Syntax& each : syntax()) {
      if (each.binding == binding && take(each.symbol)) return &each;
    }
    return nullptr;
  }

  std::string_view take_word() {
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" +-*/^=>(),\""));
    rest_.remove_prefix(word.size());
    return word;
  }

  std::size_t add(Node node) {
    nodes_.push_back(std::move(node));
    return nodes_.size() - 1;
  }

  std::size_t parse(int binding) {
    if (binding == tightest) return parse_operand();
    std::size_t left = parse(binding + 1);
    while (const Syntax* found = take_symbol(binding))
      left = add({found->operation, {left, parse(binding + 1)}});
    return left;
  }

  std::size_t parse_operand() {
    if (const Syntax* function = take_symbol(tightest)) {
      Node call{function->operation, {parse(1)}};
      while (take(",")) call.operands.push_back(parse(1));
      require(take(")") && call.operands.size() == function->operands);
      return add(std::move(call));
    }
    if (take("(")) {
      const std::size_t inner = parse(1);
      require(take(")"));
      return inner;
    }
    if (take("\"")) {
      require(!nodes_.empty() && nodes_.back().operation == Operation::variable);
      const std::span<const std::string_view> words = variables_[nodes_.back().variable].words;
      const auto word = std::find(words.begin(), words.end(), take_word());
      require(word != words.end() && take("\""));
      return add(
          {.operation = Operation::word, .number = static_cast<double>(word - words.begin()), .word = *word});
    }
    const std::string_view word = take_word();
    if (word == "never") return add({Operation::never, {}, std::numeric_limits<double>::infinity()});
    for (std::size_t i = 0; i < variables_.size(); ++i) {
      if (variables_[i].name == word) return add({.operation = Operation::variable, .variable = i});
    }
    Node number{Operation::number};
    require(plain_double(word).has_value());
    number.number = value_of_number(word);
    return add(std::move(number));
  }

  std::string_view rest_;
  std::span<const Variable> variables_;
  std::vector<Node>& nodes_;
};

Expression::Expression(std::string_view text, std::span<const Variable> variables) {
  const Parser parser(text, variables, nodes_);
}

double Expression::evaluate(const Node& node, std::span<const double> values) const {
  const auto operand = [&](std::size_t i) { return evaluate(nodes_[node.operands[i]], values); };
  // 0.1 * 3 must neither exceed 0.3 nor need one more work process.
  const auto excess = [&] {
    const double a = operand(0);
    const double b = operand(1);
    return std::abs(a - b) <= 1e-14 * std::min(std::abs(a), std::abs(b)) ? 0 : a - b;
  };
  switch (node.operation) {
    case Operation::variable: return values[node.variable];
    case Operation::equal: return excess() == 0 ? 1 : 0;
    case Operation::greater: return excess() > 0 ? 1 : 0;
    case Operation::at_least: return excess() >= 0 ? 1 : 0;
    case Operation::add: return operand(0) + operand(1);
    case Operation::subtract: return excess();
    case Operation::multiply: return operand(0) * operand(1);
    case Operation::divide: return operand(0) / operand(1);
    case Operation::power: return std::pow(operand(0), operand(1));
    case Operation::choose: return operand(operand(0) != 0 ? 1 : 2);
    case Operation::max: return std::max(operand(0), operand(1));
    case Operation::ceil: return std::ceil(std::round(operand(0) * 1e9) / 1e9);
    case Operation::erlang_b: return erlang_b(operand(0), operand(1));
    default: return node.number;
  }
}

std::string Expression::for_excel(const std::function<std::string(std::size_t)>& reference,
                                  std::string_view never) const {
  std::vector<std::pair<std::string, int>> written;
  for (const Node& node : nodes_) {
    const auto form = std::find_if(syntax().begin(), syntax().end(),
                                   [&](const Syntax& each) { return each.operation == node.operation; });
    if (form == syntax().end()) {
      std::string text = fmt::format("{}", node.number);
      if (node.operation == Operation::variable) text = reference(node.variable);
      if (node.operation == Operation::word) text = fmt::format("\"{}\"", node.word);
      written.emplace_back(node.operation == Operation::never ? std::string(never) : text, tightest);
      continue;
    }
    std::array<std::string, 3> parts;
    for (std::size_t i = 0; i < node.operands.size(); ++i) {
      const auto& [text, binding] = written[node.operands[i]];
      const bool looser = form->binding < tightest && binding < form->binding + static_cast<int>(i);
      parts[i] = looser ? '(' + text + ')' : text;
    }
    written.emplace_back(fmt::format(fmt::runtime(form->excel), parts[0], parts[1], parts[2]), form->binding);
  }
  return written.back().first;
}

bool Expression::uses(std::size_t variable) const {
  return std::any_of(nodes_.begin(), nodes_.end(), [&](const Node& node) {
    return node.operation == Operation::variable && node.variable == variable;
  });
}

}  // namespace basiscope
