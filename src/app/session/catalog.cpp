#include "session/catalog.hpp"

#include <nlohmann/json.hpp>

#include "calc/quantity.hpp"
#include "demo/exports.hpp"
#include "rulebook/rulebook.hpp"
#include "sap/catalog.hpp"
#include "sap/table_family.hpp"

namespace basiscope {
namespace {

Json described(const Calculator& calculator) {
  Json json{{"name", calculator.name},
            {"title", calculator.title},
            {"swept", calculator.swept},
            {"main_output", calculator.headlines.front()}};
  for (const CalcInput& input : calculator.inputs) {
    json["inputs"].push_back({{"key", input.key},
                              {"label", input.label},
                              {"unit", id_of(input.unit)},
                              {"help", input.help},
                              {"usual", spell_input({input.usual, input.usual}, input)},
                              {"least", input.typical.least},
                              {"most", input.typical.most},
                              {"whole", input.goes_in_steps() || input.role == CalcInput::Role::whole},
                              {"words", input.words}});
  }
  for (const CalcOutput& output : calculator.outputs)
    json["outputs"].push_back({{"key", output.key}, {"label", output.label}, {"unit", id_of(output.unit)}});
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

}  // namespace

std::string route_of(const Command& command) {
  std::string route(command.name);
  std::replace(route.begin(), route.end(), ' ', '/');
  return route;
}

Json catalog_entry(const Command& command) {
  Json options = Json::array();
  for (const Option& option : command.options) {
    if (is_offered(option))
      options.push_back(
          {{"name", option.name}, {"value", option.value}, {"help", option.help}, {"group", option.group}});
  }
  return {{"name", route_of(command)}, {"summary", command.summary}, {"options", options}};
}

Json api_catalog() {
  Json json{{"version", program_version}, {"sample_zone", sample_zone}};
  for (const Command& command : commands()) {
    if (is_offered(command)) json["commands"].push_back(catalog_entry(command));
  }
  for (const Calculator& calculator : calculators()) json["calculators"].push_back(described(calculator));
  for (const TableSpec& spec : catalog()) json["tables"].push_back(described(spec));
  for (const Rule* rule : all_rules())
    json["rules"].push_back({{"id", rule->id}, {"title", rule->title.text()}});
  for (const TableFamily& family : built_in_families()) {
    if (!family.exports.empty()) json["areas"].push_back({{"id", family.id}, {"label", family.label}});
  }
  return json;
}

}  // namespace basiscope
