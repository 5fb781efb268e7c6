#include "read/languages.hpp"

#include <algorithm>

#include "read/toml_file.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace embedded {
/// All files, each followed by a form feed.
std::string_view languages();
}  // namespace embedded

namespace {

void read_terms(const TomlFile& file, const toml::table& part, bool is_guessed, Language& language) {
  file.check_keys(part, {"columns", "statuses", "words"});
  const auto section = [&](const char* key) {
    static const toml::table none;
    return part.contains(key) ? &file.table(*part.get(key), key) : &none;
  };
  const auto add = [&](const toml::table& by_meaning, std::string_view table, std::vector<Term>& terms) {
    for (const auto& [meaning, texts] : by_meaning) {
      for (const std::string& text : file.texts(texts, meaning.str()))
        terms.push_back({text, std::string(meaning.str()), std::string(table), is_guessed});
    }
  };
  for (const auto& [table, fields] : *section("columns"))
    add(file.table(fields, table.str()), table.str(), language.headings);
  add(*section("words"), "", language.words);
  for (const auto& [word, status] : *section("statuses"))
    language.statuses.push_back({std::string(word.str()), file.text(status, word.str()), "", is_guessed});
}

Language read_language(std::string_view text) {
  const TomlFile file(memory_source("data/languages", std::string(text)));
  const toml::table& root = file.root();
  file.check_keys(root, {"name", "sample", "months", "seen", "guessed"});
  Language language{file.text(file.required(root, "name"), "name"),
                    file.text(file.required(root, "sample"), "sample")};
  if (const toml::node* months = root.get("months")) language.months = file.texts(*months, "months");
  if (const toml::node* seen = root.get("seen")) read_terms(file, file.table(*seen, "seen"), false, language);
  if (const toml::node* guessed = root.get("guessed"))
    read_terms(file, file.table(*guessed, "guessed"), true, language);
  return language;
}

}  // namespace

std::span<const Language> languages() {
  static const std::vector<Language> all = [] {
    std::vector<Language> found;
    for (const std::string_view text : split(embedded::languages(), '\f')) {
      if (!text.empty()) found.push_back(read_language(text));
    }
    std::sort(found.begin(), found.end(),
              [](const Language& a, const Language& b) { return a.name < b.name; });
    return found;
  }();
  return all;
}

}  // namespace basiscope
