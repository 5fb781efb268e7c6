#pragma once

#include "read/table.hpp"
#include "sap/convert/column_survey.hpp"
#include "sap/recognise.hpp"

namespace basiscope {

/// How one column of a file becomes a column of the clean table.
struct ColumnPlan {
  enum class Type { text, number, date, time, timestamp };

  std::size_t index = 0;
  /// Unique within the table.
  std::string label;
  Type type = Type::text;
  /// Set if the column is a field of a known table.
  const Field* field = nullptr;
  DateOrder order = DateOrder::unknown;
  DecimalMark mark = DecimalMark::unknown;
  /// For a time: the column of its date.
  std::optional<std::size_t> date_index;
};

/// Decides each column's type and format, and leaves out those with neither label nor content. `known` is
/// the table, if it is one of the catalog. Throws `Failure` if dates stay ambiguous.
std::vector<ColumnPlan> plan_columns(const std::vector<ColumnSurvey>& surveys, const Heading& heading,
                                     const std::optional<Recognition>& known, const ReadOptions& options,
                                     std::vector<Diagnostic>& warnings);

}  // namespace basiscope
