#include "collect/statements.hpp"

#include <fmt/core.h>

#include "collect/queries.hpp"
#include "options/options.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

std::string placeholders(std::size_t count) {
  return join(std::vector<std::string>(count, "?"), ", ");
}

/// Writes the SELECT of one query.
class Select {
 public:
  Select(const CollectScope& scope, const std::string& schema, const TableQuery& query)
      : scope_(scope),
        schema_(schema),
        query_(query),
        statement_{
            .table = std::string(query.table), .is_optional = query.is_optional, .family = query.family} {}

  CollectStatement write() && {
    std::vector<std::string> selected;
    std::vector<std::string> grouped;
    for (const QueryColumn& each : query_.columns) {
      const std::string& expression = grouped.emplace_back(expression_of(each));
      selected.push_back(each.cut == QueryColumn::Cut::none ? expression
                                                            : expression + " AS " + quoted(each.name));
    }
    std::string& sql = statement_.sql = "SELECT " + join(selected, ", ");
    if (query_.is_counted) sql += fmt::format(",\n  {} AS {}", scope_.dialect->count, quoted("COUNT"));
    // The cast also reads NUMC, and keeps a sum from overflowing.
    if (!query_.summed.empty())
      sql += fmt::format(", SUM(CAST({} AS DECIMAL(19, 0))) AS {}", summand(), quoted(query_.summed));
    sql += "\nFROM " + source();
    add_conditions();
    if (query_.is_counted) sql += "\nGROUP BY " + join(grouped, ", ");
    return std::move(statement_);
  }

 private:
  std::string quoted(std::string_view name) const { return scope_.dialect->quoted(name); }
  std::string qualified(std::string_view table) const { return quoted(schema_) + '.' + quoted(table); }
  std::string column(std::string_view name, const char* alias = "t") const {
    return fmt::format("{}.{}", alias, quoted(name));
  }

  std::string expression_of(const QueryColumn& each) const {
    switch (each.cut) {
      case QueryColumn::Cut::start:
        return fmt::format(fmt::runtime(scope_.dialect->start_of), column(each.name), each.length);
      case QueryColumn::Cut::packed_day: return fmt::format("FLOOR({} / 1000000)", column(each.name));
      case QueryColumn::Cut::day: return fmt::format(fmt::runtime(scope_.dialect->day_of), column(each.name));
      default: return column(each.name);
    }
  }

  /// A family's size may be stored as text, as in SOOD, and then be blank.
  std::string summand() const {
    return query_.family == nullptr
               ? column(query_.summed)
               : fmt::format("NULLIF(LTRIM(CAST({} AS VARCHAR(40))), '')", column(query_.summed));
  }

  std::string source() const {
    if (query_.period == TableQuery::Period::their_steps)
      return fmt::format("{} t JOIN {} o ON {} = {} AND {} = {}", qualified(query_.table), qualified("TBTCO"),
                         column("JOBNAME", "o"), column("JOBNAME"), column("JOBCOUNT", "o"),
                         column("JOBCOUNT"));
    if (query_.twin.empty()) return qualified(query_.table) + " t";
    std::vector<std::string> names;
    for (const QueryColumn& each : query_.columns) names.push_back(quoted(each.name));
    return fmt::format("(SELECT {0} FROM {1} UNION ALL SELECT {0} FROM {2}) t", join(names, ", "),
                       qualified(query_.table), qualified(query_.twin));
  }

  void where(const std::string& condition, const std::vector<std::string>& values) {
    statement_.sql += (statement_.values.empty() ? "\nWHERE " : " AND ") + condition;
    statement_.values.insert(statement_.values.end(), values.begin(), values.end());
  }

  void add_conditions() {
    const char* const job = query_.period == TableQuery::Period::their_steps ? "o" : "t";
    if (!query_.client.empty() && !scope_.client.empty())
      where(column(query_.client, job) + " = ?", {scope_.client});
    if (!query_.only.field.empty())
      where(fmt::format("{} IN ({})", column(query_.only.field), placeholders(query_.only.values.size())),
            query_.only.values);
    if (query_.period == TableQuery::Period::all || !scope_.jobs_since) return;
    std::string digits = format_iso(scope_.jobs_since);
    std::erase_if(digits, [](char c) { return !is_digit(c); });
    where(fmt::format("({0} NOT IN (?, ?) OR {1} > ? OR ({1} = ? AND {2} >= ?))", column("STATUS", job),
                      column("ENDDATE", job), column("ENDTIME", job)),
          {"F", "A", digits.substr(0, 8), digits.substr(0, 8), digits.substr(8)});
  }

  const CollectScope& scope_;
  const std::string& schema_;
  const TableQuery& query_;
  CollectStatement statement_;
};

/// Of all large tables, and of those whose rows are always read.
CollectStatement sizes_statement(const Dialect& dialect, const char* name, const std::string& schema) {
  constexpr std::int64_t large = std::int64_t{100} << 20U;
  CollectStatement statement{name, "", {schema, "EDI40"}};
  for (const TableFamily& family : built_in_families()) {
    if (family.has_own_code())
      statement.values.insert(statement.values.end(), family.tables.begin(), family.tables.end());
  }
  statement.sql = fmt::format(
      "SELECT z.{3}, z.{5}, z.{1}{6} FROM ({0}) z\nWHERE z.{1} >= {2} OR z.{3} IN ({4})", dialect.sizes,
      dialect.quoted("BYTES"), large, dialect.quoted("TABLE_NAME"), placeholders(statement.values.size() - 1),
      dialect.quoted("RECORD_COUNT"), dialect.more_sizes);
  return statement;
}

/// The sizes come before the families, since they decide which of those are counted.
std::vector<CollectStatement> abap_statements(const CollectScope& scope) {
  std::vector<CollectStatement> all;
  for (const TableQuery& query : abap_queries(scope.families))
    all.push_back(Select(scope, scope.schema, query).write());
  all.insert(std::find_if(all.begin(), all.end(),
                          [](const CollectStatement& each) { return each.family != nullptr; }),
             sizes_statement(*scope.dialect, "SIZES", scope.schema));
  return all;
}

}  // namespace

std::string CollectStatement::with_literals() const {
  std::string text;
  auto value = values.begin();
  char closing = '\0';
  char last = '\0';
  for (const char c : sql) {
    if (closing != '\0') {
      if (c == closing) closing = '\0';
    } else if (c == '[' || (c == ']' && last == ']')) {
      // A doubled bracket is part of the name, which goes on.
      closing = ']';
    } else if (c == '"' || c == '\'') {
      closing = c;
    }
    last = c;
    if (c != '?' || closing != '\0') {
      text += c;
      continue;
    }
    text += '\'';
    for (const char each : *value++) text.append(each == '\'' ? 2 : 1, each);
    text += '\'';
  }
  return text;
}

std::vector<CollectStatement> collect_statements(const CollectScope& scope) {
  std::vector<CollectStatement> all =
      scope.schema.empty() ? std::vector<CollectStatement>() : abap_statements(scope);
  if (!scope.java_schema.empty()) {
    all.push_back(Select(scope, scope.java_schema, java_query()).write());
    all.push_back(sizes_statement(*scope.dialect, "JAVA_SIZES", scope.java_schema));
  }
  std::vector<std::string> tables;
  tables.reserve(all.size());
  for (const CollectStatement& statement : all) tables.push_back(statement.table);
  for (const std::string& name : scope.skipped) {
    if (std::count(tables.begin(), tables.end(), upper(name)) == 0)
      throw UsageError({.value = name,
                        .cause = say("no statement reads this table"),
                        .remedy = suggest(name, tables),
                        .setting = options::skip.message()});
    std::erase_if(all, [&](const CollectStatement& statement) { return statement.table == upper(name); });
  }
  return all;
}

CollectStatement runs_present_statement(const CollectScope& scope) {
  return Select(scope, scope.schema, runs_present_query()).write();
}

}  // namespace basiscope
