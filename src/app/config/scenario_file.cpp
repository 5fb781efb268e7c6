#include "config/scenario_file.hpp"

#include <fmt/core.h>

#include <sstream>

#include "calc/quantity.hpp"
#include "read/toml_file.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

constexpr std::int64_t scenario_version = 1;

void read_settings(const TomlFile& file, const toml::table& table, const std::string& segment,
                   Setting::Source source, Scenario& scenario) {
  for (const auto& [key, node] : table) {
    if (!segment.empty() && key == "name") continue;
    std::string value = node.is_number() ? fmt::format("{}", node.value_or(0.0)) : file.text(node, key.str());
    const Result<std::size_t> input = scenario.calculator().find_input(key.str());
    if (node.is_floating_point() && input && groups_thousands(scenario.calculator().unit(*input))) {
      file.refuse(node,
                  {.value = std::string(key.str()),
                   .cause = say("without quotes, 200.000 would mean 200, so this number cannot have a point"),
                   .remedy = say("Put it in quotes, or leave the point out.")});
    }
    // TOML's 1.125 is no group of thousands.
    if (node.is_floating_point() && value.size() > 4 && value[value.size() - 4] == '.') value += '0';
    file.accept(node,
                scenario.set((segment.empty() ? "" : segment + '.') + std::string(key.str()), value, source));
  }
}

void read_segments(const TomlFile& file, const toml::node& node, Scenario& scenario) {
  if (!node.is_array_of_tables())
    file.refuse(node, {.cause = say("segments must be a list"),
                       .remedy = say("Start each segment with [[segments]].")});
  for (const toml::node& entry : *node.as_array()) {
    const std::string name(trim(entry.as_table()->at_path("name").value_or(std::string())));
    const std::size_t before = scenario.segments().size();
    if (!name.empty()) read_settings(file, *entry.as_table(), name, Setting::Source::given, scenario);
    if (scenario.segments().size() > before) continue;
    file.refuse(entry, {.value = name,
                        .cause = say("each segment needs a name of its own, and inputs"),
                        .remedy = say("Write name = \"...\" and its volume below [[segments]].")});
  }
}

std::string quoted(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

}  // namespace

Scenario read_scenario(const Source& source) {
  const TomlFile file(source);
  const toml::table& root = file.root();
  file.check_version(scenario_version);
  const toml::node* const name = root.get("calculator");
  if (name == nullptr) {
    throw Failure({.file = source.name,
                   .cause = say("this is no scenario, since it names no calculator"),
                   .remedy = either(say("Make one with `basiscope calc NAME --save FILE`."),
                                    say("Save one from a calculator."))});
  }
  file.check_keys(root, {"version", "calculator", "name", "inputs", "defaults", "segments"});
  Scenario scenario(*file.accept(*name, find_calculator(file.text(*name, "calculator"))));
  const std::string base = source.name.substr(source.name.find_last_of("/\\") + 1);
  scenario.name =
      root.contains("name") ? file.text(*root.get("name"), "name") : base.substr(0, base.rfind('.'));
  for (const auto& [key, origin] :
       {std::pair("defaults", Setting::Source::usual), std::pair("inputs", Setting::Source::given)}) {
    if (const toml::node* section = root.get(key))
      read_settings(file, file.table(*section, key), "", origin, scenario);
  }
  if (const toml::node* segments = root.get("segments")) {
    read_segments(file, *segments, scenario);
    file.accept(*segments, scenario.check());
  }
  return scenario;
}

std::string scenario_text(const Scenario& scenario) {
  const auto lines_of = [&](std::optional<std::size_t> segment, bool given) {
    std::string lines;
    for (const Setting& setting : scenario.settings()) {
      const CalcInput& input = scenario.input_of(setting.input);
      if (setting.segment != segment || (setting.source != Setting::Source::usual) != given) continue;
      lines += fmt::format("{} = \"{}\"  # {}\n", input.key, spell_input(setting.bounds, input),
                           input.label.text());
    }
    return lines;
  };
  std::string text =
      fmt::format("version = {}\ncalculator = \"{}\"\n", scenario_version, scenario.calculator().name);
  if (!scenario.name.empty()) text += "name = " + quoted(scenario.name) + '\n';
  text += "\n[inputs]\n" + lines_of({}, true);
  text += "\n# What stood in for the other inputs when this was saved.\n[defaults]\n" + lines_of({}, false);
  for (std::size_t segment = 0; segment < scenario.segments().size(); ++segment)
    text += "\n[[segments]]\nname = " + quoted(scenario.segments()[segment]) + '\n' + lines_of(segment, true);
  return text;
}

}  // namespace basiscope
