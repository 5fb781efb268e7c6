#include "config/language_sections.hpp"

#include <fmt/core.h>

#include "util/text.hpp"

namespace basiscope {
namespace {

void read_columns(const ConfigEntry& entry, Settings& settings) {
  const TomlFile& file = entry.file;
  for (const auto& [name, fields] : entry.table) {
    file.accept(fields, find_spec(name.str(), settings.import.columns));
    for (const auto& [field, headings] : file.table(fields, fmt::format("columns.{}", name.str()))) {
      // The one that is mapped last is tried first.
      const std::vector<std::string> texts = file.texts(headings, field.str());
      for (auto heading = texts.rbegin(); heading != texts.rend(); ++heading)
        file.accept(headings, map_column(name.str(), field.str(), *heading, settings.import));
    }
  }
}

void read_layout(const ConfigEntry& entry, Settings& settings) {
  const TomlFile& file = entry.file;
  const toml::node& table = file.required(entry.table, "table");
  const toml::node& fields = file.required(entry.table, "fields");
  ColumnLayout layout{file.accept(table, find_spec(file.text(table, "table"), settings.import.columns)),
                      file.texts(file.required(entry.table, "headings"), "headings")};
  for (const toml::node& node : file.list(fields, "fields")) {
    const std::string name = file.text(node, "fields");
    if (!name.empty() && std::count(layout.fields.begin(), layout.fields.end(), upper(name)) > 0)
      file.refuse(node,
                  {.value = name, .cause = say("this is given twice"), .remedy = say("Keep one of them.")});
    layout.fields.push_back(name.empty() ? "" : file.accept(node, find_field(*layout.spec, name))->name);
  }
  if (layout.fields.size() != layout.headings.size())
    file.refuse(fields,
                {.cause = say("there are {headings:# heading|# headings} and {fields:# field|# fields}",
                              layout.headings.size(), layout.fields.size()),
                 .remedy = say("Give a field for each heading, and \"\" for a column that is not read.")});
  settings.import.layouts.push_back(std::move(layout));
}

void read_statuses(const ConfigEntry& entry, Settings& settings) {
  for (const auto& [word, status] : entry.table) {
    settings.import.status_words[folded(trim(word.str()))] =
        entry.file.accept(status, parse_job_status(entry.file.text(status, word.str())));
  }
}

void read_words(const ConfigEntry& entry, Settings& settings) {
  entry.file.check_keys(entry.table, {word_roles.begin(), word_roles.end()});
  auto words = std::make_shared<Words>(*settings.import.read.words);
  for (const auto& [role, texts] : entry.table) {
    for (const std::string& text : entry.file.texts(texts, role.str())) {
      if (!words->add(role.str(), text))
        entry.file.refuse(texts,
                          {.value = text, .cause = say("this is no word"), .remedy = say("Take it out.")});
    }
  }
  settings.import.read.words = std::move(words);
}

}  // namespace

ConfigSection columns_config() {
  return {
      .heading = {"[columns]"},
      .about = say(
          "Your own headings. \"Label#2\" is the second column of that label, and \"#5\" the fifth column."),
      .example = "[columns.TBTCO]\nJOBNAME = \"Nazwa zadania\"",
      .read = read_columns};
}

ConfigSection layout_config() {
  using enum ConfigKey::Type;
  return {
      .heading = {"[[layout]]"},
      .shape = ConfigSection::Shape::list,
      .about = say("The table and the fields of any file that has just these headings. The web app writes "
                   "one when you map columns."),
      .keys = {{{"table"}, text, R"("TBTCO")"},
               {{"headings"}, list, R"(["Zadanie", "Opis", "Stan"])"},
               {{"fields"}, list, R"(["JOBNAME", "", "STATUS"])"}},
      .read = read_layout};
}

ConfigSection statuses_config() {
  using enum ConfigKey::Type;
  ConfigKey status{{"value", say("Status")}, text, R"("finished")"};
  for (const char* word : {"finished", "cancelled", "running", "ready", "released", "scheduled", "suspended"})
    status.choices.emplace_back(word, verbatim(word));
  return {.heading = named::statuses_section,
          .shape = ConfigSection::Shape::named_values,
          .noun = say("word"),
          .about = say("What the job statuses of your logon language mean."),
          .identity = {"name"},
          .keys = {{{"name", say("Word in the export")}, text, R"("Terminé")"}, status},
          .read = read_statuses};
}

ConfigSection words_config() {
  return {.heading = {"[words]"},
          .about = say("The words of titles, totals and footers in your logon language."),
          .example = "[words]\ntotal = [\"Razem\", \"Suma\"]",
          .read = read_words};
}

}  // namespace basiscope
