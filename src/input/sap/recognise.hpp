#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "read/table.hpp"
#include "sap/catalog.hpp"

/// Which table a file is, as far as its headings show.
namespace basiscope {

struct ImportOptions;

/// The user's own headings: table, then field, then "Label", "Label#2" for its second occurrence, or
/// "#5" for the fifth labelled column. A table of a config's own family is known by having an entry.
using ColumnMapping = std::map<TableId, std::map<std::string, std::string, std::less<>>>;

/// The user's word on all columns of a list. It holds for a file that has each of these headings just as
/// often.
struct ColumnLayout {
  const TableSpec* spec = nullptr;
  std::vector<std::string> headings;
  /// One for each heading. Empty for a column that is not read.
  std::vector<std::string_view> fields;
};

/// What a sentence calls some `keys` of a table in that mapping.
Message mapping_setting(std::string_view table, std::string_view keys);

/// Which column of a file holds which field of a table.
struct Recognition {
  using Columns = std::map<std::string_view, std::vector<std::size_t>>;

  const TableSpec* spec = nullptr;
  /// By field name. More than one column means that their headings cannot be told apart.
  Columns columns;
  /// The fields that are headed by their own name, or that the user has given their column.
  std::set<std::string_view> by_name;
  /// What the user should know of how the columns were read.
  std::vector<Diagnostic> notes;

  bool has(std::string_view field) const { return columns.contains(field); }
  bool reads(std::size_t column) const;
};

/// Matches headings to fields: by the user's word, else by field name, else by label, else as a label cut
/// short.
Recognition match_columns(const TableSpec& spec, const std::vector<std::string>& labels,
                          const ImportOptions& options);

/// The table whose signature the labels have and that explains most of them. `hints` are the title lines
/// and the name of the file, which decide between tables that share their columns.
std::optional<Recognition> recognise(const std::vector<std::string>& labels, const ImportOptions& options,
                                     const std::vector<std::string>& hints = {});

/// The options for reading, set to find the header by the labels of known tables. `options` must outlive
/// them.
ReadOptions with_known_labels(const ImportOptions& options);

/// A table of the catalog or of the config's own families by its name, in any letter case.
Result<const TableSpec*> find_spec(std::string_view name, const ColumnMapping& mapping);

}  // namespace basiscope
