#include "commands/run/sources.hpp"

#include "commands/own_output.hpp"
#include "history/store.hpp"
#include "read/bytes/left_out.hpp"
#include "sap/identify.hpp"

namespace basiscope {
namespace {

/// It has SQL, or a line that ends with a period as ABAP's statements do. Markup and binary files are no
/// code.
bool looks_like_code(const std::string& text) {
  if (trim(text).starts_with('<') || contains(text, {"\0", 1})) return false;
  const std::array<std::string_view, 6> verbs{"SELECT", "UPDATE", "DELETE", "INSERT", "MODIFY", "REPORT"};
  return trim(text).ends_with('.') || contains(text, ".\n") || contains(text, ".\r") ||
         std::any_of(verbs.begin(), verbs.end(), [&](std::string_view verb) { return contains(text, verb); });
}

bool is_source(const Source& file, const ImportOptions& import, bool expected, bool is_chosen) {
  const std::string name = lower(file.name);
  if (name.ends_with(".abap") || name.ends_with(".sql")) return true;
  if (!expected || is_history(file) || (!file.named_directly && !name.ends_with(".txt"))) return false;
  try {
    for (const TableSource& table : find_tables({file})) {
      if (identify(table, table.open(with_known_labels(import))->heading(), import)) return false;
    }
  } catch (const NotATable&) {
    // It is no table, so it may be source code.
  } catch (const Failure& failure) {
    if (!is_chosen) rethrow_in(file.name, failure);
  }
  return is_chosen || looks_like_code(upper(read_text(file, say("source code"), default_code_page)));
}

void add_source(const Source& file, SortedInputs& sorted) try {
  const std::vector<FoundStatement> found =
      statements_in(file.name, read_text(file, say("source code"), default_code_page));
  sorted.statements.insert(sorted.statements.end(), found.begin(), found.end());
  sorted.sources.push_back({file.name, "Source", say("statements").text(), "", std::ssize(found)});
} catch (const Failure& failure) {
  if (file.named_directly) throw;
  sorted.skipped.push_back(failure.diagnostic());
}

/// An abapGit repository has a file such as zcl_a.clas.xml for every object.
bool is_other_repository_object(const Source& file) {
  const std::string name = lower(file.name);
  const std::vector<std::string_view> parts = split(name, '.');
  if (file.named_directly || parts.size() < 3 || parts.back() != "xml") return false;
  const std::string_view type = parts[parts.size() - 2];
  return type.size() == 4 && std::all_of(type.begin(), type.end(), is_letter) && type != "tabl";
}

}  // namespace

SortedInputs sort_out_sources(const std::vector<Source>& files, const ImportOptions& import,
                              Scope::Statements use, const std::vector<std::string>& chosen) {
  SortedInputs sorted;
  for (const Source& file : unpack_files(files)) {
    if (is_own_report(file)) {
      sorted.exports.push_back(left_out(file.name, say("this is a report of basiscope, and no export")));
    } else if (why_left_out(file) != nullptr || !is_source(file, import, use == Scope::Statements::asked_for,
                                                           std::ranges::count(chosen, file.name) > 0)) {
      sorted.exports.push_back(file);
    } else if (use == Scope::Statements::ignored) {
      sorted.exports.push_back(
          left_out(file.name, say("it is source code, which this command does not read")));
    } else {
      add_source(file, sorted);
    }
  }
  const auto is_table_file = [](const Source& file) { return lower(file.name).ends_with(".tabl.xml"); };
  if (!sorted.sources.empty() || std::any_of(sorted.exports.begin(), sorted.exports.end(), is_table_file)) {
    for (Source& file : sorted.exports) {
      if (is_other_repository_object(file))
        file = left_out(file.name, say("it describes an abapGit object that is no table"));
    }
  }
  return sorted;
}

}  // namespace basiscope
