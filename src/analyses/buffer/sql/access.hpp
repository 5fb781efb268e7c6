#pragma once

#include <set>

#include "buffer/sql/constructs.hpp"
#include "buffer/sql/tokens.hpp"

namespace basiscope {

/// One comparison of a WHERE.
struct SqlCondition {
  /// `per_entry` is `=` with a line of FOR ALL ENTRIES. All under an OR or a NOT are `other`.
  enum class Kind { equals, per_entry, range_table, other };
  std::string column;
  Kind kind = Kind::other;
  /// What it is compared with, if that may be a column.
  std::string other_column;
};

/// What a statement does to the database, as far as buffering cares.
struct SqlAccess {
  enum class Kind { read, write_rows, write_where };
  Kind kind = Kind::read;
  SqlOrigin origin = SqlOrigin::abap;
  std::int64_t line = 0;
  /// With "?" for each literal, since those may be business data.
  std::string text;
  /// The main one first. Empty if it is named at run time.
  std::vector<std::string> tables;
  std::set<Construct> constructs;
  std::vector<SqlCondition> conditions;
  std::vector<std::string> order_by;
  bool single = false;
  bool for_all_entries = false;
  /// The client is not added to the WHERE by itself.
  bool names_client = false;
  /// It may be on an internal table.
  bool may_be_internal = false;
  bool has_dynamic_where = false;
  /// Why it cannot be judged in full, as a sentence.
  Phrase doubt;
  bool is_damaged = false;
  bool lacks_period = false;
};

/// Those of the statements that read or write a database table.
std::vector<SqlAccess> accesses_in(std::vector<TokenStatement> statements);

}  // namespace basiscope
