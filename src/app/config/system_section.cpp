#include "config/system_section.hpp"

#include "config/general_sections.hpp"
#include "config/parse.hpp"
#include "config/retention_file.hpp"
#include "options/options.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// A [[system]] has their keys among its own.
std::array<ConfigSection, 2> sections_within() {
  return {plan_config(), change_request_config()};
}

void list_system(const ConfigEntry& entry, Settings& settings) {
  const TomlFile& file = entry.file;
  const toml::node& name = file.required(entry.table, "name");
  KnownSystem system{file.accept(name, parse_system_name(file.text(name, "name"))),
                     std::string(trim(entry.text("group").value_or("")))};
  if (const auto zone = entry.text("tz"))
    system.zone = file.accept(*entry.table.get("tz"), Zone::named(*zone));
  system.language = language_in(entry);
  if (settings.find_system(system.name) != nullptr)
    file.refuse(name, {.value = system.name,
                       .cause = say("this system is given twice"),
                       .remedy = say("Keep one entry for it.")});
  settings.systems.push_back(std::move(system));
}

}  // namespace

ConfigSection system_config() {
  using enum ConfigKey::Type;
  ConfigSection section{
      .heading = named::system_section,
      .shape = ConfigSection::Shape::list,
      .noun = say("system"),
      .about =
          say("The group and time zone of each system. Its limits and details replace the general ones."),
      .identity = {"name"},
      .keys = {{{"name", say("System")}, text, R"("PRD")"},
               {{"group", say("Group")}, text, R"("North")", say("A customer or a division")},
               {{"tz", say("Time zone")}, text, R"("Europe/Berlin")"},
               language_key()},
      .read = list_system};
  for (const ConfigSection& within : sections_within()) {
    for (ConfigKey key : within.keys) {
      key.example.clear();
      key.help = joined({Message(within.heading.label), key.help}, ". ");
      section.keys.push_back(std::move(key));
    }
  }
  return section;
}

void read_own_keys(const ConfigEntry& entry, Settings& settings) {
  for (const ConfigSection& within : sections_within()) within.read(entry, settings);
  const KnownSystem* const system = settings.find_system(settings.import.system);
  settings.has_own_zone = system != nullptr && system->zone.known();
  if (settings.has_own_zone) settings.import.zone = system->zone;
}

void keep_classes_in_doubt(const std::vector<std::string>& names, const Settings& other, Settings& settings) {
  std::vector<std::string> unknown = names;
  unknown.push_back(settings.import.system);
  std::erase_if(unknown, [&](const std::string& name) { return settings.find_system(name) != nullptr; });
  if (unknown.empty()) return;
  for (RetentionClass rule : other.plan.classes) {
    settings.warnings.push_back(
        {.cause = say("the retention class {class} is for {systems}, and protects here too, since it is not "
                      "sure that this is another system",
                      rule.name, listed(names)),
         .remedy = unknown.back().empty()
                       ? say("Name the system with {setting}.", options::system)
                       : say("Correct the name, or add {systems} to {section} in the config.",
                             listed(unknown), named::system_section)});
    // It may only protect: its own days might be fewer than those of the area.
    rule.minimum_days = std::max(rule.least_for_budget() == for_ever ? 0 : rule.least_for_budget(),
                                 std::exchange(rule.keep_days, {}).value_or(0));
    rule.name += '_' + lower(join(names, "_"));
    settings.plan.classes.push_back(std::move(rule));
  }
}

void warn_of_idle_entries(const std::string& file, Settings& settings) {
  const std::string& at_hand = settings.import.system;
  std::set<std::string> unknown = settings.named_in_entries;
  std::erase_if(unknown, [&](const std::string& name) {
    return name == at_hand || settings.find_system(name) != nullptr;
  });
  if (!unknown.empty() && !settings.systems.empty())
    settings.warnings.push_back({.file = file,
                                 .cause = say("it has entries for {systems}, which {section} does not list",
                                              listed(unknown), named::system_section),
                                 .remedy = say("Correct the name, or add the system.")});
  if (settings.named_in_entries.empty() || settings.named_in_entries.contains(at_hand)) return;
  if (at_hand.empty()) {
    settings.warnings.push_back(
        {.file = file,
         .cause = say("the inputs do not show their system, so what this config says of single systems does "
                      "not apply"),
         .remedy = say("Name the system with {setting}.", options::system)});
  } else if (!settings.systems.empty() && settings.find_system(at_hand) == nullptr) {
    settings.warnings.push_back(
        {.file = file,
         .cause = say("{section} does not list {system}, so only the entries for all systems apply",
                      named::system_section, at_hand),
         .remedy = say("Add it, or correct the name with {setting}.", options::system)});
  }
}

}  // namespace basiscope
