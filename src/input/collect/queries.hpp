#pragma once

#include <vector>

#include "sap/table_family.hpp"

namespace basiscope {

struct QueryColumn {
  /// How it is cut down to a day, or to its start.
  enum class Cut { none, start, packed_day, day };

  std::string_view name;
  Cut cut = Cut::none;
  /// The characters that remain.
  int length = 0;
};

/// What is read of one table, whether by SQL or by the ABAP extractor. No query names a column that holds a
/// payload or a password.
struct TableQuery {
  /// `ended_runs` are those of TBTCO and `their_steps` those of TBTCP, from a time on.
  enum class Period { all, ended_runs, their_steps };

  std::string_view table;
  std::vector<QueryColumn> columns;
  /// The rows are counted by the columns.
  bool is_counted = false;
  std::string_view summed;
  std::string_view client;
  /// No condition without a field.
  Condition only;
  /// A second table whose rows count too.
  std::string_view twin;
  Period period = Period::all;
  /// Not every system has it as a table that SQL can read.
  bool is_optional = false;
  /// If it is worth running only where this family is large.
  const TableFamily* family = nullptr;
};

/// By day, first cause, and all that decides whether a row can go.
TableQuery count_query(const HeaderTable& header);

/// Those of `collect` on the ABAP stack. The jobs come first.
std::vector<TableQuery> abap_queries(const std::vector<const TableFamily*>& families);
TableQuery java_query();
/// The number of ended runs by job and status, which tells what clean-up has taken without fetching the rest
/// again.
TableQuery runs_present_query();

}  // namespace basiscope
