#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "config/config_file.hpp"
#include "manual/pages.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

std::string key_line(const ConfigKey& key) {
  std::string name(key.name.typed);
  const std::string example = key.example.empty() ? name : fmt::format("{} = {}", name, key.example);
  // A label that only spells out the key says nothing new.
  std::ranges::replace(name, '_', ' ');
  std::vector<std::string> sentences;
  for (const std::string& text : {key.name.label.text(), key.help.text()}) {
    if (!text.empty() && lower(text) != name) sentences.push_back(text + '.');
  }
  return fmt::format("- `{}`{}{}\n", example, sentences.empty() ? "" : ": ", join(sentences, " "));
}

/// [[system]] repeats the keys of other sections. They are explained where they belong.
bool is_borrowed(const ConfigKey& key) {
  return std::ranges::any_of(config_sections(), [&](const ConfigSection& other) {
    return other.may_be_of_a_system && other.shape == ConfigSection::Shape::one &&
           std::ranges::any_of(other.keys,
                               [&](const ConfigKey& each) { return each.name.typed == key.name.typed; });
  });
}

}  // namespace

std::string config_keys_page() {
  std::string page =
      "# Config keys\n\n"
      "The values are examples. [The config](config.md) explains how to use the file, and `basiscope config` "
      "prints a template.\n"
      "The build writes this page from the code.\n";
  for (const ConfigSection& section : config_sections()) {
    const std::string label = section.heading.label.text();
    page += fmt::format("\n## {}`{}`\n", label.empty() ? "" : label + ": ", section.heading.typed);
    if (const std::string about = section.about.text(); !about.empty()) page += fmt::format("\n{}\n", about);
    if (section.path() == "thresholds") {
      page += "\nThey are listed with the [rules](rules.md#thresholds).\n";
      continue;
    }
    if (section.shape == ConfigSection::Shape::named_values) continue;
    std::string keys;
    for (const ConfigKey& key : section.keys) {
      const bool is_in_heading =
          section.shape == ConfigSection::Shape::named_tables && &key == &section.keys.front();
      if (!is_in_heading && !(section.path() == "system" && is_borrowed(key))) keys += key_line(key);
    }
    if (!keys.empty()) page += '\n' + keys;
    if (section.path() == "family") page += "\nSee [Your own tables](database.md#your-own-tables).\n";
  }
  return page;
}

}  // namespace basiscope
