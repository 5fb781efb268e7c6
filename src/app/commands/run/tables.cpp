#include "commands/run/tables.hpp"

#include <fmt/core.h>

#include "sap/catalog.hpp"
#include "sap/headings.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

std::string all_tables() {
  std::string text;
  for (const TableSpec& spec : catalog())
    text += fmt::format("{:<14}{}\n{:14}{}\n", spec.name, spec.title.text(), "", spec.how.text());
  return text + "\n`basiscope tables NAME` lists the fields of one.\n";
}

std::string fields_of(const TableSpec& spec) {
  std::string text = fmt::format("{}: {}\n{}\n\n", spec.name, spec.title.text(), spec.how.text());
  for (const Field& field : spec.fields) {
    const bool required = std::count(spec.required.begin(), spec.required.end(), field.name) > 0;
    text += fmt::format("{:<20} {}{}\n", field.name, field.meaning.text(), required ? " (required)" : "");
    for (const bool is_guessed : {false, true}) {
      std::vector<std::string> labels;
      for (const Term* heading : headings_of(spec, field)) {
        if (heading->is_guessed == is_guessed) labels.push_back(heading->text);
      }
      if (!labels.empty())
        text += fmt::format("{:21}{}: {}\n", "", is_guessed ? "guessed headings" : "also headed",
                            join(labels, ", "));
    }
  }
  return text + "\nField names are the sure way. [columns] in the config adds your own headings.\n";
}

}  // namespace

Outcome run_tables(const Request& request) {
  return {request.words.empty() ? all_tables()
                                : fields_of(*value_or_throw<UsageError>(find_spec(request.words.front())))};
}

}  // namespace basiscope
