#include "commands/overwriting.hpp"

#include "commands/own_output.hpp"
#include "history/store.hpp"
#include "read/toml_file.hpp"
#include "sap/identify.hpp"
#include "util/os_path.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

bool is_toml(const Source& file) try {
  return lower(file.name).ends_with(".toml") || !TomlFile(file).root().empty();
} catch (const Failure&) {
  return false;
}

/// A report in plain text can pass for a table of unknown columns. It has paragraphs, and no tabs.
bool has_paragraphs(std::string_view head) {
  return contains(head, "\n\n") && head.find_first_of("\t\r") == std::string_view::npos &&
         !trim(head).starts_with('<') && !head.starts_with("PK");
}

/// Why it must not be replaced. Empty if it holds nothing that would be lost.
Phrase data_in(const Source& file) try {
  if (is_own_report(file)) return {};
  if (is_history(file)) return say("it is a history, and would be lost");
  if (is_toml(file)) return say("it is a config, and would be lost");
  std::string head;
  append_from(*file.open(), head, block_size);
  if (head.starts_with("\xD0\xCF\x11\xE0"))
    return say("it is an Office file that may be an export, and would be lost");
  const ImportOptions options;
  const bool may_be_report =
      has_report_header(file) || (lower(file.name).ends_with(".txt") && has_paragraphs(head));
  for (const TableSource& table : find_tables({file})) {
    try {
      const Heading heading = table.open(with_known_labels(options))->heading();
      if (!may_be_report || heading.sap_list || identify(table, heading, options))
        return say("it is an export, and would be lost");
    } catch (const NotATable&) {
      // Another sheet, or another file of the archive, may be one.
    }
  }
  return {};
} catch (const Failure&) {
  return say("it is a file that cannot be read, and may be an export, and would be lost");
}

}  // namespace

std::optional<Diagnostic> objection_to_overwriting(const std::string& path) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(os::path_of(path), absent)) return std::nullopt;
  const Phrase cause = data_in(find_files({path}).front());
  if (cause.empty()) return std::nullopt;
  return Diagnostic{.file = path,
                    .cause = cause,
                    .remedy = say("Choose another name. If you no longer need this file, delete it first.")};
}

void refuse_to_overwrite_data(const std::string& path) {
  if (std::optional<Diagnostic> objection = objection_to_overwriting(path))
    throw UsageError(std::move(*objection));
}

}  // namespace basiscope
