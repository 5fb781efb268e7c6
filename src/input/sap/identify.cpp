#include "sap/identify.hpp"

#include "read/parts.hpp"
#include "sap/column_faults.hpp"
#include "sap/column_values.hpp"

namespace basiscope {
namespace {

std::optional<Recognition> by_headings(const TableSource& source, const Heading& heading,
                                       const ImportOptions& options) {
  const auto as = [&](const TableChoice& choice) {
    return match_columns(*choice.spec, heading.labels, options);
  };
  for (const TableChoice& choice : options.tables) {
    if (is_chosen_by_name(choice, source.name)) return as(choice);
  }
  std::vector<std::string> hints = heading.titles;
  hints.push_back(source.name.substr(source.name.rfind('/') + 1));
  std::optional<Recognition> found = recognise(heading.labels, options, hints);
  for (const TableChoice& choice : options.tables) {
    if (choice.file.empty() && (source.named_directly || (!found && !obstacle(as(choice), heading.labels))))
      return as(choice);
  }
  return found;
}

}  // namespace

std::vector<TableSource> find_exports(const std::vector<Source>& files, const ImportOptions& options) {
  std::vector<TableSource> exports;
  for (const TableSource& source : find_tables(files)) {
    for (TableSource& part : split_into_parts(source, with_known_labels(options)))
      exports.push_back(std::move(part));
  }
  return exports;
}

std::optional<Recognition> identify(const TableSource& source, const Heading& heading,
                                    const ImportOptions& options) {
  if (source.extract) {
    const Result<const TableSpec*> spec = find_spec(source.table, options.columns);
    return spec ? std::optional(match_columns(**spec, heading.labels, {})) : std::nullopt;
  }
  std::optional<Recognition> found = by_headings(source, heading, options);
  ColumnValues values(source, options);
  if (found) settle_by_values(values, heading.labels, *found);
  if (std::optional<Recognition> list = as_job_overview(values, heading.labels, found, options))
    found = std::move(list);
  if (found) leave_out_doubts(heading.labels, *found);
  return found;
}

bool is_chosen_by_name(const TableChoice& choice, const std::string& name) {
  // A choice for a file holds for all its sheets and parts.
  const std::string_view file =
      std::string_view(name).substr(0, name.ends_with(']') ? name.rfind(" [") : name.size());
  const auto fits = [&](std::string_view text) {
    return matches_pattern(choice.file, text) || matches_pattern("*/" + choice.file, text);
  };
  return !choice.file.empty() && (fits(name) || fits(file));
}

}  // namespace basiscope
