#pragma once

#include <span>
#include <string>

#include "util/diagnostic.hpp"

namespace basiscope {

/// How a database's ODBC driver departs from the grammar of connection strings.
struct DriverRules {
  bool takes_braces = true;
  /// Characters that it takes for escapes in a value without braces.
  std::string_view decodes = {};
  /// Narrow text is in a code page of the driver's choice, and HANA's fails on an umlaut. But one of
  /// PostgreSQL's two drivers has no other.
  bool gives_wide_text = true;
};

/// How one database spells what the statements need. In the patterns, {} is a column.
struct Dialect {
  std::string_view name;
  /// Empty if it depends on the system.
  std::string_view usual_schema;
  char open_quote;
  char close_quote;
  std::string_view count;
  /// Of a text: its first {1} characters.
  std::string_view start_of;
  /// Of a timestamp: YYYYMMDD.
  std::string_view day_of;
  /// TABLE_NAME, RECORD_COUNT and BYTES, for the tables whose schema is ?.
  std::string_view sizes;
  /// Its further columns, each after a comma.
  std::string_view more_sizes = {};
  /// What closes a statement in a script.
  std::string_view terminator = ";";
  DriverRules driver = {};

  std::string quoted(std::string_view identifier) const;
};

/// By name, in any letter case.
Result<const Dialect*> find_dialect(std::string_view name);

}  // namespace basiscope
