#pragma once

#include "sap/import/options.hpp"

/// What the first rows of a file show of its columns, where the headings do not.
namespace basiscope {

/// It reads the rows only when it is first asked.
class ColumnValues {
 public:
  ColumnValues(const TableSource& source, const ImportOptions& options)
      : source_(source), options_(options) {}

  /// One for each row.
  const std::vector<std::string>& of(std::size_t column);
  /// The cells that are not empty.
  std::ptrdiff_t filled(std::size_t column);
  /// Whether some cells are filled, and most of these are of that type.
  bool are(FieldType type, std::size_t column);

 private:
  const TableSource& source_;
  const ImportOptions& options_;
  std::vector<std::vector<std::string>> columns_;
};

/// Takes a column that is headed like a time for its date, if it holds dates and the file has no other. Of
/// several columns that could be one field, keeps those whose values can. Undoes what the values disprove.
void settle_by_values(ColumnValues& values, const std::vector<std::string>& labels, Recognition& found);

/// Reads SM37's standard layout by the order and the types of its columns, which are the same in every
/// language. Nothing if the file is not like that, or if `found` has all that this would give.
std::optional<Recognition> as_job_overview(ColumnValues& values, const std::vector<std::string>& labels,
                                           const std::optional<Recognition>& found,
                                           const ImportOptions& options);

}  // namespace basiscope
