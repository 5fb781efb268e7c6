#include "config/config_file.hpp"

#include <fmt/core.h>

#include "config/buffering_file.hpp"
#include "config/general_sections.hpp"
#include "config/language_sections.hpp"
#include "config/retention_file.hpp"
#include "config/schedule_file.hpp"
#include "config/service_section.hpp"
#include "config/system_section.hpp"
#include "config/window_file.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// `keys`, and the names of the sections that lie directly in the table whose path is `prefix`.
std::vector<std::string> with_sections(std::vector<std::string> keys, std::string_view prefix) {
  const bool is_system = prefix == "system.";
  if (is_system) prefix = "";
  for (const ConfigSection& section : config_sections()) {
    const std::string_view path = section.path();
    if (path.starts_with(prefix) && !contains(path.substr(prefix.size()), ".") &&
        (section.may_be_of_a_system || !is_system))
      keys.emplace_back(path.substr(prefix.size()));
  }
  return keys;
}

/// If `read` fails, the web app names the field by its label, and not by its key.
void with_labels(const ConfigEntry& entry, const std::function<void()>& read) try {
  read();
} catch (const Failure& failure) {
  Diagnostic fault = failure.diagnostic();
  std::vector<Message> on_its_line;
  Message labelled = fault.cause;
  for (const ConfigKey& key : entry.keys) {
    if (key.name.label.empty()) continue;
    const Message label = key.name.message();
    labelled = labelled.with_users_text([&](const std::string& text) {
      return text == key.name.typed ? label.text(Audience::document) : text;
    });
    const toml::node* const node = entry.table.get(key.name.typed);
    if (node != nullptr && node->source().begin.line == fault.line) on_its_line.push_back(label);
  }
  const bool names_no_field = labelled.text(Audience::document) == fault.cause.text(Audience::document);
  fault.cause = either(fault.cause, names_no_field && on_its_line.size() == 1
                                        ? say("{field}: {cause}", on_its_line.front(), fault.cause)
                                        : labelled);
  throw Failure(std::move(fault));
}

/// To read what is for other systems into, so that its faults show.
Settings for_others(const Settings& settings) {
  Settings other;
  other.plan.own_families = settings.plan.own_families;
  return other;
}

void read_list_entry(const ConfigSection& section, const ConfigEntry& entry, Settings& settings) {
  const std::vector<std::string> names = entry.systems();
  settings.named_in_entries.insert(names.begin(), names.end());
  if (names.empty() || std::count(names.begin(), names.end(), settings.import.system) > 0)
    return section.read(entry, settings);
  Settings other = for_others(settings);
  section.read(entry, other);
  keep_classes_in_doubt(names, other, settings);
}

/// `parent` is the file's root, or a [[system]].
void read_section(const TomlFile& file, const toml::table& parent, const ConfigSection& section,
                  Settings& settings) {
  using enum ConfigSection::Shape;
  const std::string path(section.path());
  const toml::node* const node = parent.at_path(path).node();
  if (node == nullptr) return;
  const auto keys = std::span(section.keys).subspan(section.shape == named_tables ? 1 : 0);
  const auto read = [&](const toml::table& table, std::string_view name) {
    if (!keys.empty() && section.shape != named_values)
      file.check_keys(table, with_sections(names_of(keys), path + '.'));
    const ConfigEntry entry{file, table, keys, name};
    with_labels(entry, [&] {
      section.shape == list ? read_list_entry(section, entry, settings) : section.read(entry, settings);
    });
  };
  if (section.shape == list) {
    for (const toml::table* table : file.sections(parent, path)) read(*table, "");
  } else if (section.shape == named_tables) {
    for (const auto& [name, table] : file.table(*node, path))
      read(file.table(table, fmt::format("{}.\"{}\"", path, name.str())), name.str());
  } else {
    read(file.table(*node, path), "");
  }
}

/// Lays what the [[system]] at hand says over the general sections.
void read_own_sections(const TomlFile& file, Settings& settings) {
  const std::vector<ConfigKey> keys = system_config().keys;
  const std::vector<const toml::table*> tables = file.sections(file.root(), "system");
  for (std::size_t i = 0; i < tables.size(); ++i) {
    Settings other = for_others(settings);
    Settings& target = settings.systems[i].name == settings.import.system ? settings : other;
    const ConfigEntry entry{file, *tables[i], keys};
    with_labels(entry, [&] { read_own_keys(entry, target); });
    if (entry.table.size() > 1U + (entry.text("group") ? 1 : 0) + (entry.text("tz") ? 1 : 0))
      settings.named_in_entries.insert(settings.systems[i].name);
    for (const ConfigSection& section : config_sections()) {
      if (section.may_be_of_a_system) read_section(file, *tables[i], section, target);
    }
  }
}

/// Its lines of the template, without the # that switches them off.
std::string example_of(const ConfigSection& section) {
  using enum ConfigSection::Shape;
  const std::vector<ConfigKey>& keys = section.keys;
  if (keys.empty()) return std::string(section.example);
  if (section.shape == named_values)
    return fmt::format("{}\n{} = {}", section.heading.typed, keys[0].example, keys[1].example);
  const bool is_named = section.shape == named_tables;
  std::string lines =
      is_named ? fmt::format("[{}.{}]", section.path(), keys[0].example) : std::string(section.heading.typed);
  for (const ConfigKey& key : std::span(keys).subspan(is_named ? 1 : 0)) {
    const std::string help = joined({Message(key.name.label), key.help}, ". ").text();
    if (key.example.empty()) {
      lines += fmt::format("\n# {}: {}", key.name.typed, help);
      continue;
    }
    if (!help.empty() && !equals_ignoring_case(help, key.name.typed)) lines += "\n# " + help;
    lines += fmt::format("\n{} = {}", key.name.typed, key.example);
  }
  return lines;
}

}  // namespace

std::span<const ConfigSection> config_sections() {
  static const std::vector<ConfigSection> all{
      input_config(),      report_config(),         system_config(),
      thresholds_config(), family_config(),         columns_config(),
      layout_config(),     retention_config(),      job_config(),
      calendar_config(),   accept_config(),         statuses_config(),
      words_config(),      work_processes_config(), server_config(),
      window_config(),     freeze_config(),         change_request_config(),
      plan_config(),       buffering_config(),      buffering_tables_config(),
      check_config(),      check_limits_config(),   service_config()};
  return all;
}

Settings read_config(const Source& source, const std::string& system) {
  const TomlFile file(source);
  file.check_version(config_version);
  Settings settings;
  settings.import.system = upper(trim(system));
  for (const ConfigSection& section : config_sections()) read_section(file, file.root(), section, settings);
  read_own_sections(file, settings);
  warn_of_idle_entries(source.name, settings);
  file.check_keys(file.root(), with_sections({"version"}, ""));
  return settings;
}

std::string config_template() {
  std::string text = fmt::format(
      "# {}\nversion = {}\n",
      say("Save it as basiscope.toml. Remove the # before what you want to change.").text(), config_version);
  for (const ConfigSection& section : config_sections()) {
    const Message about = joined({Message(section.heading.label), section.about}, ". ");
    text += about.empty() ? "\n" : fmt::format("\n## {}\n", about.text());
    const std::string example = example_of(section);
    for (const std::string_view line : split(example, '\n')) {
      const bool is_on = section.is_common && line == section.heading.typed;
      text += fmt::format("{}{}\n", is_on ? "" : line.starts_with('#') ? "#" : "# ", line);
    }
  }
  return text;
}

}  // namespace basiscope
