#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "read/table.hpp"
#include "sap/catalog.hpp"

namespace basiscope {

/// The user's own headings: table, then field, then "Label", "Label#2" for its second occurrence, or
/// "#5" for the fifth labelled column. A table of a config's own family is known by having an entry.
using ColumnMapping = std::map<TableId, std::map<std::string, std::string, std::less<>>>;

/// What a sentence calls some `keys` of a table in that mapping.
Message mapping_setting(std::string_view table, std::string_view keys);

/// Which column of a file holds which field of a table.
struct Recognition {
  const TableSpec* spec = nullptr;
  /// By field name. More than one column means that their headings cannot be told apart.
  std::map<std::string_view, std::vector<std::size_t>> columns;

  /// The fields that are headed by their own name.
  std::set<std::string_view> by_name;

  bool has(std::string_view field) const { return columns.contains(field); }
  /// Why the file cannot be read as this table, if it cannot.
  std::optional<Diagnostic> obstacle(const std::vector<std::string>& labels) const;
};

/// Matches headings to fields: by the mapping, else by field name, else by label, else as a label cut short.
Recognition match_columns(const TableSpec& spec, const std::vector<std::string>& labels,
                          const ColumnMapping& mapping);

/// The table whose signature the labels have and that explains most of them. `hints` are the title lines
/// and the name of the file, which decide between tables that share their columns.
std::optional<Recognition> recognise(const std::vector<std::string>& labels, const ColumnMapping& mapping,
                                     const std::vector<std::string>& hints = {});

/// `options`, set to find the header by the labels of known tables. `mapping` must outlive the result.
ReadOptions with_known_labels(ReadOptions options, const ColumnMapping& mapping);

/// A table of the catalog or of the config's own families by its name, in any letter case.
Result<const TableSpec*> find_spec(std::string_view name, const ColumnMapping& mapping);

}  // namespace basiscope
