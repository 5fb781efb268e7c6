#pragma once

#include <array>
#include <string_view>

namespace basiscope {

/// What can keep a read from the buffer, whatever key fields it gives.
enum class Construct {
  bypassing_buffer,
  for_update,
  native_sql,
  distinct,
  join,
  subquery,
  group_by,
  aggregate,
  lone_count,
  is_null,
  order_by_key_columns,
  order_by_other_columns,
  descending,
  no_client,
  column_comparison,
  without_single,
  entries_on_single,
  simple_expression,
  text_function,
  other_expression,
  union_or_with,
  grouping_sets,
  intersect_or_except,
  operand_list,
  standard_connection,
  secondary_connection,
  replacement,
  hierarchy_or_function,
};

struct ConstructRule {
  static constexpr int never = 1000;
  Construct construct;
  /// To follow "It has".
  std::string_view words;
  /// The first release that lets it use the buffer.
  int usable_from = never;
  /// The first whose documentation lists it.
  int listed_from = 700;
};

inline constexpr auto construct_rules = [] {
  using enum Construct;
  constexpr int never = ConstructRule::never;
  return std::to_array<ConstructRule>({
      {bypassing_buffer, "BYPASSING BUFFER"},
      {for_update, "FOR UPDATE"},
      {native_sql, "Native SQL"},
      {distinct, "DISTINCT"},
      {join, "a join"},
      {subquery, "a subquery"},
      {group_by, "GROUP BY or HAVING"},
      {aggregate, "an aggregate"},
      {lone_count, "COUNT(*)", 758},
      {is_null, "IS NULL", 753},
      {order_by_key_columns, "ORDER BY with named key columns", 731},
      {order_by_other_columns, "ORDER BY columns that are not the start of the key", 758},
      {descending, "ORDER BY ... DESCENDING", 758},
      {no_client, "no single client in its WHERE"},
      {column_comparison, "a comparison of two columns", 753},
      {without_single, "no SINGLE on a table with single-record buffering", 702},
      {entries_on_single, "FOR ALL ENTRIES on a table with single-record buffering", 740},
      {simple_expression, "an SQL expression", 753, 740},
      {text_function, "LEFT, RIGHT, LENGTH, LOWER or UPPER", 758, 740},
      {other_expression, "an SQL expression that the buffer cannot compute", never, 740},
      {union_or_with, "UNION or WITH", never, 750},
      {grouping_sets, "GROUPING SETS", never, 753},
      {intersect_or_except, "INTERSECT or EXCEPT", never, 753},
      {operand_list, "a list of operands before IN", 758, 754},
      {standard_connection, "CONNECTION, to the standard database", 758, 750},
      {secondary_connection, "CONNECTION", never, 750},
      {replacement, "a replacement object or CL_OSQL_REPLACE in force", never, 750},
      {hierarchy_or_function, "a hierarchy, or a CDS function or view with parameters", never, 750},
  });
}();

constexpr const ConstructRule& rule_of(Construct construct) {
  return construct_rules[static_cast<std::size_t>(construct)];
}

}  // namespace basiscope
