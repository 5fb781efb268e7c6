#include <fmt/format.h>

#include <set>

#include "manual/pages.hpp"
#include "read/languages.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// How many the language has, and for which tables.
std::string tables_with_headings(const Language& language, bool are_guessed) {
  constexpr std::size_t most_named = 6;
  std::set<std::string> tables;
  int count = 0;
  for (const Term& term : language.headings) {
    if (term.is_guessed != are_guessed) continue;
    ++count;
    if (term.table != "ANY") tables.insert(term.table);
  }
  if (tables.size() > most_named) return fmt::format("{}, mostly for {} tables", count, tables.size());
  return tables.empty() ? std::to_string(count)
                        : fmt::format("{}, mostly for {}", count, fmt::join(tables, ", "));
}

std::string status_words(const Language& language, bool are_guessed) {
  std::vector<std::string> words;
  for (const Term& term : language.statuses) {
    if (term.is_guessed == are_guessed) words.push_back(term.text);
  }
  return join(words, ", ");
}

}  // namespace

std::string languages_page() {
  std::string page =
      "# Languages\n\n"
      "basiscope knows the headings and job statuses of these logon languages. You need not choose one.\n"
      "[Reading](reading.md#headings) says what happens with a guess, and with a language that is not "
      "here.\n\n"
      "A text is **seen** if it stands on a real screen, in SAP's dictionary or documentation, or in a "
      "script that\n"
      "drives a real system. The others are **guessed** by a model. No saved list of these tables was at "
      "hand in any\n"
      "language but English. `basiscope tables SM37` shows each heading of a table.\n\n"
      "| Language | Headings seen | Headings guessed | Statuses seen | Statuses guessed |\n"
      "|---|---|---|---|---|\n";
  for (const Language& language : languages()) {
    page += fmt::format("| {} | {} | {} | {} | {} |\n", language.name, tables_with_headings(language, false),
                        tables_with_headings(language, true), status_words(language, false),
                        status_words(language, true));
  }
  return page + "\nThe build writes this page from `data/languages`.\n";
}

}  // namespace basiscope
