#include "commands/run/tables.hpp"

#include <fmt/core.h>

#include "sap/catalog.hpp"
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
    if (field.labels.empty()) continue;
    const std::vector<std::string_view> labels = split(field.labels, '|');
    text += fmt::format("{:21}also headed: {}\n", "", join({labels.begin(), labels.end()}, ", "));
  }
  return text +
         "\nField names are the sure way. Most other headings are unconfirmed; [columns] in the config adds "
         "yours.\n";
}

}  // namespace

Outcome run_tables(const Request& request) {
  return {request.words.empty() ? all_tables()
                                : fields_of(*value_or_throw<UsageError>(find_spec(request.words.front())))};
}

}  // namespace basiscope
