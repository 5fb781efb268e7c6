#include "util/translation.hpp"

#include <vector>

#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace embedded {

/// The catalogs, each followed by a form feed.
std::string_view translations();

}  // namespace embedded
namespace {

thread_local const Translation* translation_of_thread = nullptr;

struct CatalogEntry {
  std::string english;
  std::string translated;
  bool is_fuzzy = false;
  bool is_for_viewer = false;
};

/// Appends what the line has between its quotation marks.
void append_quoted(std::string_view line, std::string& text) {
  for (std::size_t at = line.find('"') + 1; at + 1 < line.size(); ++at) {
    const bool is_escaped = line[at] == '\\';
    const char c = line[is_escaped ? ++at : at];
    text += is_escaped && c == 'n' ? '\n' : is_escaped && c == 't' ? '\t' : c;
  }
}

/// Removes the lines up to the next empty one from `catalog`.
CatalogEntry take_entry(std::string_view& catalog) {
  CatalogEntry entry;
  std::string* text = &entry.english;
  for (std::string_view line; !(line = trim(take_line(catalog))).empty();) {
    if (line.starts_with("#,") && contains(line, "fuzzy")) entry.is_fuzzy = true;
    if (line.starts_with("#:") && contains(line, " web")) entry.is_for_viewer = true;
    if (line.starts_with("msgid") && !entry.english.empty()) entry.english += end_of_context;
    if (line.starts_with("msgstr")) text = &entry.translated;
    if (!line.starts_with('#')) append_quoted(line, *text);
  }
  return entry;
}

const Translation& untranslated() {
  static const Translation english;
  return english;
}

}  // namespace

Translation::Translation(std::string_view catalog) {
  while (!catalog.empty()) {
    CatalogEntry entry = take_entry(catalog);
    if (entry.is_fuzzy || entry.translated.empty()) continue;
    if (!entry.english.empty()) {
      if (entry.is_for_viewer) viewer_texts_.emplace(entry.english, entry.translated);
      texts_.emplace(std::move(entry.english), std::move(entry.translated));
      continue;
    }
    for (const std::string_view field : split(entry.translated, '\n')) {
      if (field.starts_with("Language:")) code_ = trim(field.substr(field.find(':') + 1));
    }
  }
}

std::string_view Translation::of(std::string_view english) const {
  const auto found = texts_.empty() ? texts_.end() : texts_.find(english);
  return found == texts_.end() ? english.substr(english.find(end_of_context) + 1)
                               : std::string_view(found->second);
}

std::span<const Translation> translations() {
  static const std::vector<Translation> all = [] {
    std::vector<Translation> list(1);
    for (const std::string_view catalog : split(embedded::translations(), '\f')) {
      if (!catalog.empty()) list.emplace_back(catalog);
    }
    return list;
  }();
  return all;
}

Result<const Translation*> find_translation(std::string_view code) {
  std::vector<std::string> codes;
  for (const Translation& each : translations()) {
    if (equals_ignoring_case(each.code(), trim(code))) return &each;
    codes.push_back(each.code());
  }
  return fail({.value = std::string(code),
               .cause = say("reports cannot be written in this language"),
               .remedy = say("Choose from {choices}.", listed(codes))});
}

LanguageScope::LanguageScope(const Translation* translation) : outer_(translation_of_thread) {
  translation_of_thread = translation;
}

LanguageScope::~LanguageScope() {
  translation_of_thread = outer_;
}

const Translation& LanguageScope::current() {
  return translation_of_thread != nullptr ? *translation_of_thread : untranslated();
}

std::string language_tag() {
  // TRANSLATORS: The tag of your language and country, by BCP 47.
  return say("en-GB").text();
}

Message translation_note() {
  if (LanguageScope::current().code() == untranslated().code()) return {};
  // TRANSLATORS: Each document says this. Say how your translation was made.
  return say("A language model translated this from English. In doubt, the English wording holds.");
}

}  // namespace basiscope
