#include "calc/uncertainty.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "calc/live_cells.hpp"
#include "calc/quantity.hpp"
#include "util/random.hpp"

namespace basiscope {
namespace {

struct Swing {
  std::size_t setting;
  Bounds input;
  Bounds output;

  double size() const { return output.least == output.most ? 0 : std::abs(output.most - output.least); }
};

Bounds ends_of(const Setting& setting, const CalcInput& input) {
  if (setting.is_range()) return setting.bounds;
  Bounds ends{setting.bounds.least * 0.8, setting.bounds.least * 1.2};
  if (input.role == CalcInput::Role::whole)
    ends = {std::floor(ends.least + 1e-9), std::ceil(ends.most - 1e-9)};
  return {std::max(ends.least, input.allowed.least), std::min(ends.most, input.allowed.most)};
}

/// As `ends_of`, for a workbook.
std::string end_formula(const Scenario& scenario, std::size_t setting, bool high) {
  const CalcInput& input = scenario.input_of(setting);
  if (scenario.settings()[setting].is_range()) return {};
  std::string moved = live_input(scenario, setting).name + (high ? "*1.2" : "*0.8");
  if (input.role == CalcInput::Role::whole)
    moved = fmt::format("ROUND{}(ROUND({},9),0)", high ? "UP" : "DOWN", moved);
  return fmt::format("{}({},{})", high ? "MIN" : "MAX", moved,
                     high ? input.allowed.most : input.allowed.least);
}

std::vector<Swing> largest_swings(const Scenario& scenario, std::size_t output) {
  constexpr std::size_t most = 12;
  Evaluator evaluate(scenario);
  std::vector<Swing> swings;
  for (std::size_t setting = 0; setting < scenario.settings().size(); ++setting) {
    const CalcInput& input = scenario.input_of(setting);
    if (!input.words.empty()) continue;
    const Bounds ends = ends_of(scenario.settings()[setting], input);
    const Swing swing{
        setting,
        ends,
        {evaluate.with(setting, ends.least)[output], evaluate.with(setting, ends.most)[output]}};
    if (swing.size() > 0) swings.push_back(swing);
  }
  // Single precision lets swings that differ only by rounding keep the order of the inputs.
  std::stable_sort(swings.begin(), swings.end(), [](const Swing& a, const Swing& b) {
    return static_cast<float>(a.size()) > static_cast<float>(b.size());
  });
  swings.resize(std::min(swings.size(), most));
  return swings;
}

}  // namespace

void add_sensitivity(const Scenario& scenario, std::size_t output, Report& report) {
  const Calculator& calculator = scenario.calculator();
  constexpr Phrase moves = say("The change when one input moves to the ends of its range, or else by 20 %.");
  const CalcOutput& result = calculator.output(output);
  Evaluator evaluate(scenario);
  const double usual = evaluate(scenario.values())[output];
  if (!std::isfinite(usual)) return;

  Chart chart{{"tornado",
               uncertainty_section,
               say("Which input matters most: {result}", result.label),
               {{"input", say("Input")},
                {"change_low", say("Input lower"), result.unit},
                {"change_high", say("Input higher"), result.unit}},
               moves},
              Chart::Kind::tornado};
  Table table{"sensitivity",
              uncertainty_section,
              say("{result} with one input changed", result.label),
              {{"input", say("Input")},
               {"input_low", say("From"), Unit::mixed},
               {"input_high", say("To"), Unit::mixed},
               {"output_low", say("Result from"), result.unit},
               {"output_high", say("Result to"), result.unit}}};
  for (const Swing& swing : largest_swings(scenario, output)) {
    const CalcInput& input = scenario.input_of(swing.setting);
    table.rows.push_back({scenario.key_of(swing.setting), quantity(swing.input.least, input),
                          quantity(swing.input.most, input), result_value(swing.output.least, result.unit),
                          result_value(swing.output.most, result.unit)});
    chart.rows.push_back({scenario.label_of(swing.setting),
                          result_value(swing.output.least - usual, result.unit),
                          result_value(swing.output.most - usual, result.unit)});
    if (std::isinf(swing.size()))
      chart.note = Message(say("A bar is missing where the result becomes never.")).add(moves);

    std::vector<LiveCell>& live = table.live.emplace_back(table.columns.size());
    std::vector<LiveCell>& bars = chart.live.emplace_back(1);
    for (const bool high : {false, true}) {
      const std::size_t column = high ? 2 : 1;
      const std::vector<double>& whole =
          evaluate.with(swing.setting, high ? swing.input.most : swing.input.least);
      const std::string formula = add_live_evaluation(scenario, swing.setting, column, evaluate, whole,
                                                      live)[output - calculator.inputs.size()];
      const std::string name = fmt::format("swing_{}_{}", table.rows.size(), high ? "high" : "low");
      live[column].formula = end_formula(scenario, swing.setting, high);
      live[column + 2] = {name, formula};
      bars.push_back({.formula = fmt::format("IFERROR({}-{},\"never\")", name, result.key)});
    }
  }
  report.add(std::move(chart));
  report.add(std::move(table));
}

Draws draw_from_ranges(const Scenario& scenario, std::uint64_t seed) {
  constexpr std::int64_t draws = 2000;

  // Latin hypercube: each range is cut into as many slices as there are draws, and each slice is used once.
  Random random(seed);
  std::vector<std::pair<std::size_t, std::vector<double>>> ranges;
  for (std::size_t setting = 0; setting < scenario.settings().size(); ++setting) {
    const auto [least, most] = scenario.settings()[setting].bounds;
    if (least == most || !scenario.is_in_use(setting)) continue;
    const bool whole = scenario.input_of(setting).role == CalcInput::Role::whole;
    std::vector<double>& slices = ranges.emplace_back(setting, std::vector<double>()).second;
    for (std::int64_t i = 0; i < draws; ++i) {
      const double share = (static_cast<double>(i) + 0.5) / draws;
      slices.push_back(whole ? least + std::floor(share * (most - least + 1))
                             : least + share * (most - least));
      std::swap(slices.back(), slices[static_cast<std::size_t>(random.between(0, i))]);
    }
  }
  Evaluator evaluate(scenario);
  std::vector<double> values = scenario.values();
  Draws results;
  for (std::size_t draw = 0; draw < draws && !ranges.empty(); ++draw) {
    for (const auto& [setting, slices] : ranges) values[setting] = slices[draw];
    results.push_back(evaluate(values));
  }
  return results;
}

void add_percentiles(const Calculator& calculator, const Draws& draws, std::size_t main, std::uint64_t seed,
                     Report& report) {
  if (draws.empty()) return;
  Table table{"percentiles",
              uncertainty_section,
              say("Results over the ranges"),
              {{"output", say("Result")},
               {"p10", say("P10"), Unit::mixed},
               {"p50", say("P50"), Unit::mixed},
               {"p90", say("P90"), Unit::mixed},
               {"key", say("Key")}},
              say("One case in ten is below P10, and one above P90. From {draws} draws with seed {seed}; "
                  "each range is uniform and independent of the others.",
                  draws.size(), Value::id(static_cast<std::int64_t>(seed)))};
  std::vector<double> results(draws.size());
  for (std::size_t variable = calculator.inputs.size(); variable < calculator.variables(); ++variable) {
    const CalcOutput& output = calculator.output(variable);
    std::transform(draws.begin(), draws.end(), results.begin(),
                   [&](const std::vector<double>& draw) { return draw[variable]; });

    Row& row = table.rows.emplace_back(Row{output.label});
    for (const int percent : {10, 50, 90}) {
      const auto rank = results.begin() + (std::ssize(results) * percent / 100 - 1);
      std::nth_element(results.begin(), rank, results.end());
      const Value value = quantity(*rank, output.unit);
      row.push_back(result_value(*rank, output.unit));
      const bool headline = variable == main;
      report.metrics.push_back({{fmt::format("p{}.{}", percent, output.key),
                                 say("{result}, P{percent}", output.label, percent), value},
                                {},
                                headline ? Metric::Rank::headline : Metric::Rank::in_a_table,
                                Metric::Basis::calculated});
    }
    if (variable == main)
      report.verdict.add(say("{result}, from P10 to P90: {low} to {high}.", output.label, row[1], row[3]));
    row.emplace_back(output.key);
  }
  report.main_tables.push_back(table.id);
  report.add(std::move(table));
}

}  // namespace basiscope
