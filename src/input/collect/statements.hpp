#pragma once

#include <vector>

#include "collect/dialects.hpp"
#include "sap/table_family.hpp"
#include "util/time.hpp"

namespace basiscope {

struct CollectScope {
  const Dialect* dialect = nullptr;
  /// Without one of the two, that stack is not read.
  std::string schema;
  std::string java_schema;
  /// Empty for all.
  std::string client;
  /// Runs that ended before this are left out. Unknown for all.
  LocalTime jobs_since;
  /// Those whose header tables may be counted.
  std::vector<const TableFamily*> families;
  /// Tables not to read.
  std::vector<std::string> skipped;
};

/// A SELECT whose result is an export of `table`.
struct CollectStatement {
  std::string table;
  /// With a ? for each of `values`.
  std::string sql;
  std::vector<std::string> values;
  /// Not every system has it as a table that SQL can read.
  bool is_optional = false;
  /// If it is worth running only where this family is large.
  const TableFamily* family = nullptr;

  /// With its values written in, for a person to run.
  std::string with_literals() const;
};

/// Throws `UsageError` for a skipped table that is not
/// among them.
std::vector<CollectStatement> collect_statements(const CollectScope& scope);

/// Its rows are JOBNAME, STATUS and the number of ended runs.
CollectStatement runs_present_statement(const CollectScope& scope);

}  // namespace basiscope
