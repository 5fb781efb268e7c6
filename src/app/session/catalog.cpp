#include "session/catalog.hpp"

#include <nlohmann/json.hpp>

#include "calc/quantity.hpp"
#include "config/config_file.hpp"
#include "config/general_sections.hpp"
#include "demo/exports.hpp"
#include "report/link.hpp"
#include "rulebook/rulebook.hpp"
#include "sap/catalog.hpp"
#include "sap/table_family.hpp"

namespace basiscope {
namespace {

Json described(const Calculator& calculator) {
  Json json{{"name", calculator.name},
            {"title", calculator.title.text()},
            {"swept", calculator.swept},
            {"main_output", calculator.headlines.front()}};
  for (const CalcInput& input : calculator.inputs) {
    json["inputs"].push_back({{"key", input.key},
                              {"label", input.label.text()},
                              {"unit", id_of(input.unit)},
                              {"help", input.help.text()},
                              {"usual", spell_input({input.usual, input.usual}, input)},
                              {"least", input.typical.least},
                              {"most", input.typical.most},
                              {"whole", input.goes_in_steps() || input.role == CalcInput::Role::whole},
                              {"is_volume", input.role == CalcInput::Role::volume},
                              {"measured_with", input.measured_with},
                              {"words", input.words}});
  }
  for (const CalcOutput& output : calculator.outputs)
    json["outputs"].push_back(
        {{"key", output.key}, {"label", output.label.text()}, {"unit", id_of(output.unit)}});
  return json;
}

Json described(const TableSpec& spec) {
  Json json{{"name", spec.name},
            {"title", spec.title.text()},
            {"how", spec.how.text()},
            {"stands_for", spec_of(table_behind(spec.id)).name}};
  for (const Field& field : spec.fields) {
    json["fields"].push_back(
        {{"name", field.name},
         {"meaning", field.meaning.text()},
         {"required", std::count(spec.required.begin(), spec.required.end(), field.name) > 0}});
  }
  return json;
}

Json described(const Rule& rule) {
  Json json{{"id", rule.id}, {"title", rule.title.text()}};
  const PageLink link = page_link(rule.link, "{subject}", "");
  if (!link.page.empty()) json["link"] = {{"page", link.page}, {"options", link.options}};
  return json;
}

Json described(const ConfigKey& key) {
  constexpr std::array<const char*, 5> types{"text", "list", "number", "flag", "timetable"};
  Json json{{"key", key.name.typed},
            {"label", key.name.label.text()},
            {"type", types[static_cast<std::size_t>(key.type)]},
            {"help", key.help.text(Audience::document)},
            {"example", key.example}};
  for (const auto& [value, label] : key.choices)
    json["choices"].push_back(Json::array({value, label.text(Audience::document)}));
  return json;
}

Json described(const ConfigSection& section) {
  constexpr std::array<const char*, 4> shapes{"one", "list", "map", "map"};
  Json json{{"path", split(section.path(), '.')},
            {"title", section.heading.label.text()},
            {"noun", section.noun.text()},
            {"about", section.about.text()},
            {"shape", shapes[static_cast<std::size_t>(section.shape)]},
            {"identity", section.identity}};
  for (const ConfigKey& key : section.keys) {
    if (!key.name.label.empty()) json["fields"].push_back(described(key));
  }
  return json;
}

}  // namespace

std::string route_of(const Command& command) {
  std::string route(command.name);
  std::replace(route.begin(), route.end(), ' ', '/');
  return route;
}

const Command& command_at(const std::string& route) {
  for (const Command& command : commands()) {
    if (route_of(command) == route) return command;
  }
  throw UsageError({.value = route, .cause = say("there is no such command")});
}

Json catalog_entry(const Command& command) {
  Json options = Json::array();
  for (const Option& option : command.options) {
    if (is_offered(option))
      options.push_back({{"name", option.name},
                         {"label", option.label.text()},
                         {"value", option.value},
                         {"help", option.help},
                         {"group", option.group}});
  }
  return {{"name", route_of(command)}, {"summary", command.summary}, {"options", options}};
}

Json api_catalog() {
  Json json{{"version", program_version}, {"sample_zone", sample_zone}, {"config_version", config_version}};
  for (const Command& command : commands()) {
    if (is_offered(command)) json["commands"].push_back(catalog_entry(command));
  }
  const ConfigKey language = language_key();
  for (const auto& [code, name] : language.choices)
    json["languages"].push_back(Json::array({code, name.text()}));
  for (const Calculator& calculator : calculators()) json["calculators"].push_back(described(calculator));
  for (const TableSpec& spec : catalog()) json["tables"].push_back(described(spec));
  for (const Rule* rule : all_rules()) json["rules"].push_back(described(*rule));
  for (const ConfigSection& section : config_sections()) {
    if (!section.heading.label.empty()) json["config"].push_back(described(section));
  }
  for (const TableFamily& family : built_in_families()) {
    if (!family.exports.empty()) json["areas"].push_back({{"id", family.id}, {"label", family.label.text()}});
  }
  return json;
}

}  // namespace basiscope
