#pragma once

#include <array>

#include "util/message.hpp"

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
  /// What a statement has, as a noun phrase.
  Phrase words;
  /// The first release that lets it use the buffer.
  int usable_from = never;
  /// The first whose documentation lists it.
  int listed_from = 700;
};

inline constexpr auto construct_rules = [] {
  using enum Construct;
  constexpr int never = ConstructRule::never;
  return std::to_array<ConstructRule>({
      {bypassing_buffer, say("BYPASSING BUFFER")},
      {for_update, say("FOR UPDATE")},
      {native_sql, say("Native SQL")},
      {distinct, say("DISTINCT")},
      {join, say("a join")},
      {subquery, say("a subquery")},
      {group_by, say("GROUP BY or HAVING")},
      {aggregate, say("an aggregate")},
      {lone_count, say("COUNT(*)"), 758},
      {is_null, say("IS NULL"), 753},
      {order_by_key_columns, say("ORDER BY with named key columns"), 731},
      {order_by_other_columns, say("ORDER BY columns that are not the start of the key"), 758},
      {descending, say("ORDER BY ... DESCENDING"), 758},
      {no_client, say("no single client in its WHERE")},
      {column_comparison, say("a comparison of two columns"), 753},
      {without_single, say("no SINGLE on a table with single-record buffering"), 702},
      {entries_on_single, say("FOR ALL ENTRIES on a table with single-record buffering"), 740},
      {simple_expression, say("an SQL expression"), 753, 740},
      {text_function, say("LEFT, RIGHT, LENGTH, LOWER or UPPER"), 758, 740},
      {other_expression, say("an SQL expression that the buffer cannot compute"), never, 740},
      {union_or_with, say("UNION or WITH"), never, 750},
      {grouping_sets, say("GROUPING SETS"), never, 753},
      {intersect_or_except, say("INTERSECT or EXCEPT"), never, 753},
      {operand_list, say("a list of operands before IN"), 758, 754},
      {standard_connection, say("CONNECTION, to the standard database"), 758, 750},
      {secondary_connection, say("CONNECTION"), never, 750},
      {replacement, say("a replacement object or CL_OSQL_REPLACE in force"), never, 750},
      {hierarchy_or_function, say("a hierarchy, or a CDS function or view with parameters"), never, 750},
  });
}();

constexpr const ConstructRule& rule_of(Construct construct) {
  return construct_rules[static_cast<std::size_t>(construct)];
}

}  // namespace basiscope
