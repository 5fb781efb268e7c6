#include "buffer/sql/access.hpp"

#include <map>
#include <optional>

#include "buffer/sql/clauses.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

/// By the words that start each. The words before the first are under "".
using Clauses = std::map<std::string_view, TokenSpan>;

/// How many tokens from `at` spell `words`; 0 if they do not.
std::size_t words_at(TokenSpan tokens, std::size_t at, std::string_view words) {
  const std::size_t begin = at;
  for (const std::string_view word : split(words, ' ')) {
    if (at >= tokens.size() || !tokens[at++].is(word)) return 0;
  }
  return at - begin;
}

/// Whether the word at `i` is the FIELDS of CORRESPONDING FIELDS OF, or the SET of INDICATORS SET STRUCTURE.
bool belongs_to_an_addition(TokenSpan tokens, std::size_t i) {
  return i > 0 &&
         (words_at(tokens, i - 1, "CORRESPONDING FIELDS OF") > 0 ||
          words_at(tokens, i - 1, "INDICATORS SET") > 0 || words_at(tokens, i - 1, "NOT SET STRUCTURE") > 0);
}

/// Up to the first UNION, INTERSECT or EXCEPT, which gets the rest.
Clauses clauses_of(TokenSpan tokens) {
  constexpr auto starts = std::to_array<std::string_view>({"FROM",
                                                           "FIELDS",
                                                           "INTO",
                                                           "APPENDING",
                                                           "UP TO",
                                                           "WHERE",
                                                           "FOR ALL ENTRIES IN",
                                                           "FOR UPDATE",
                                                           "FOR READ ONLY",
                                                           "GROUP BY",
                                                           "HAVING",
                                                           "ORDER BY",
                                                           "BYPASSING BUFFER",
                                                           "CLIENT SPECIFIED",
                                                           "USING CLIENT",
                                                           "USING CLIENTS",
                                                           "USING ALL CLIENTS",
                                                           "CONNECTION",
                                                           "PACKAGE SIZE",
                                                           "OFFSET",
                                                           "LIMIT",
                                                           "FETCH FIRST",
                                                           "%_HINTS",
                                                           "WITH",
                                                           "OPTION",
                                                           "OPTIONS",
                                                           "OPTIMIZE FOR",
                                                           "PRIVILEGED ACCESS",
                                                           "SET",
                                                           "VALUES",
                                                           "UNION",
                                                           "INTERSECT",
                                                           "EXCEPT"});
  Clauses clauses;
  std::string_view current;
  std::size_t begin = 0;
  for (std::size_t i = 0;
       i < tokens.size() && !contains("|UNION|INTERSECT|EXCEPT|", '|' + std::string(current) + '|'); ++i) {
    if (belongs_to_an_addition(tokens, i)) continue;
    // A column, table or variable may be called OFFSET or CONNECTION.
    const bool is_operand =
        (i > 0 && (is_comparison(tokens[i - 1]) ||
                   is_one_of(tokens[i - 1], ", AND OR BY AS FIELDS FROM JOIN INTO TABLE OF"))) ||
        (i + 1 < tokens.size() && (is_comparison(tokens[i + 1]) || is_one_of(tokens[i + 1], ", FROM INTO")));
    for (const std::string_view start : starts) {
      const std::size_t length = words_at(tokens, i, start);
      if (length == 0 ||
          (is_operand && length == 1 && start != "FROM" && start != "WHERE" && start != "INTO"))
        continue;
      clauses.emplace(current, tokens.subspan(begin, i - begin));
      current = start;
      begin = i + length;
      i = begin - 1;
      break;
    }
  }
  clauses.emplace(current, tokens.subspan(begin));
  return clauses;
}

void add_table(const SqlToken& token, SqlAccess& access) {
  if (is_dynamic(token) || token.text.starts_with('&')) {
    access.doubt = say("Its table is named at run time.");
  } else if (!token.text.empty() && !contains("@+", token.text.substr(0, 1))) {
    // *T001 is a second work area for T001.
    std::string name = token.text.substr(0, token.text.find('\\'));
    if (name.starts_with('*') || name.starts_with('!')) name.erase(0, 1);
    if (std::count(access.tables.begin(), access.tables.end(), name) == 0) access.tables.push_back(name);
  }
}

void read_sources(TokenSpan from, SqlAccess& access) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (i > 0 && !is_one_of(from[i - 1], "JOIN ,")) continue;
    if (i > 0 || contains(from[i].text, "\\_")) access.constructs.insert(Construct::join);
    if (from[i].kind == SqlToken::Kind::group && !is_dynamic(from[i])) {
      if (from[i].inner.empty() || !from[i].inner[0].is("SELECT")) read_sources(from[i].inner, access);
    } else if (i + 1 < from.size() && from[i + 1].kind == SqlToken::Kind::group && from[i + 1].glued) {
      access.constructs.insert(Construct::hierarchy_or_function);
      add_table(from[i], access);
    } else {
      add_table(from[i], access);
    }
  }
}

/// Adds the tables of each SELECT among `tokens`, at any depth.
void read_inner_selects(TokenSpan tokens, bool nested, SqlAccess& access) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].is("SELECT")) {
      if (nested && !access.constructs.contains(Construct::union_or_with))
        access.constructs.insert(Construct::subquery);
      read_sources(clauses_of(tokens.subspan(i + 1))["FROM"], access);
    }
    read_inner_selects(tokens[i].inner, true, access);
  }
}

bool has_host_sign(TokenSpan tokens) {
  return std::any_of(tokens.begin(), tokens.end(), [](const SqlToken& token) {
    return token.text.starts_with('@') || has_host_sign(token.inner);
  });
}

void read_shared_clauses(TokenSpan statement, Clauses& clauses, SqlAccess& access) {
  access.names_client = access.origin != SqlOrigin::abap || clauses.contains("CLIENT SPECIFIED") ||
                        clauses.contains("USING CLIENTS") || clauses.contains("USING ALL CLIENTS");
  std::string entries;
  if (const auto table = clauses.find("FOR ALL ENTRIES IN");
      table != clauses.end() && !table->second.empty()) {
    access.for_all_entries = true;
    entries = table->second[0].text;
    std::erase_if(entries, [](char c) { return contains("@[]", {&c, 1}); });
  }
  if (clauses.contains("WHERE"))
    read_where(clauses["WHERE"], entries, access.origin != SqlOrigin::abap || has_host_sign(statement),
               access);
}

void read_select(TokenSpan tokens, SqlAccess& access) {
  using enum Construct;
  if (tokens[0].is("WITH")) {
    access.constructs.insert(union_or_with);
    return read_inner_selects(tokens, false, access);
  }
  std::size_t begin = 1;
  access.single = words_at(tokens, begin, "SINGLE") > 0;
  begin += access.single ? 1 : words_at(tokens, begin, "TOP") * 2;
  Clauses clauses = clauses_of(tokens.subspan(std::min(begin, tokens.size())));
  for (const auto& [start, construct] : {std::pair("BYPASSING BUFFER", bypassing_buffer),
                                         {"FOR UPDATE", for_update},
                                         {"GROUP BY", group_by},
                                         {"HAVING", group_by},
                                         {"UNION", union_or_with},
                                         {"INTERSECT", intersect_or_except},
                                         {"EXCEPT", intersect_or_except}}) {
    if (clauses.contains(start)) access.constructs.insert(construct);
  }
  if (clauses.contains("GROUP BY") && words_at(clauses["GROUP BY"], 0, "GROUPING SETS") > 0)
    access.constructs.insert(grouping_sets);
  if (clauses.contains("CONNECTION")) {
    const TokenSpan name = clauses["CONNECTION"];
    const bool standard = !name.empty() && (name[0].is("DEFAULT") || name[0].text.starts_with("R/3"));
    access.constructs.insert(standard ? standard_connection : secondary_connection);
  }
  for (const char* list : {"", "FOR UPDATE", "FIELDS"}) {
    if (clauses.contains(list)) read_select_list(clauses[list], access);
  }
  if (clauses["FROM"].empty()) access.doubt = say("It has no FROM.");
  read_inner_selects(tokens, false, access);
  if (clauses.contains("ORDER BY")) read_order_by(clauses["ORDER BY"], access);
  read_shared_clauses(tokens, clauses, access);
}

/// Whether only ABAP SQL has these words after the table, and no statement on an internal table.
bool is_only_sql(const SqlToken& verb, TokenSpan rest) {
  if (rest.empty()) return false;
  if (words_at(rest, 0, "CLIENT SPECIFIED") > 0 || words_at(rest, 0, "USING CLIENT") > 0 ||
      rest[0].is("CONNECTION"))
    return true;
  return rest[0].is("FROM") && (verb.is("INSERT") || words_at(rest, 1, "TABLE") > 0 || has_host_sign(rest));
}

/// False if it is not one on the database.
bool read_write(TokenSpan tokens, SqlAccess& access) {
  const bool has_preposition = tokens.size() > 2 && is_one_of(tokens[1], "FROM INTO");
  if (tokens.size() < 2) return false;
  const SqlToken& table = tokens[has_preposition ? 2 : 1];
  const TokenSpan rest = tokens.subspan(has_preposition ? 3 : 2);
  if (is_one_of(table, "MEMORY DATABASE SHARED TABLE") ||
      (tokens[0].is("INSERT") && !has_preposition &&
       std::any_of(rest.begin(), rest.end(), [](const SqlToken& each) { return each.is("INTO"); })))
    return false;
  Clauses clauses = clauses_of(rest);
  const bool by_where =
      (tokens[0].is("DELETE") && has_preposition) || (tokens[0].is("UPDATE") && clauses.contains("SET"));
  const bool on_lines = std::any_of(rest.begin(), rest.end(), [](const SqlToken& each) {
    return is_one_of(each, "INDEX TRANSPORTING TO WHERE");
  });
  if (!by_where && on_lines && access.origin == SqlOrigin::abap) return false;
  access.kind = by_where ? SqlAccess::Kind::write_where : SqlAccess::Kind::write_rows;
  access.may_be_internal = !has_preposition && !tokens[0].is("UPDATE") && !is_dynamic(table) &&
                           access.origin == SqlOrigin::abap && !is_only_sql(tokens[0], rest);
  add_table(table, access);
  if (by_where) read_shared_clauses(tokens, clauses, access);
  return true;
}

std::string spelled(TokenSpan tokens) {
  std::string text;
  for (const SqlToken& token : tokens) {
    if (!text.empty() && (!token.glued || token.kind == SqlToken::Kind::name)) text += ' ';
    text += token.kind == SqlToken::Kind::literal ? "?" : token.text;
  }
  return text;
}

std::optional<SqlAccess> access_of(TokenStatement statement) {
  std::vector<SqlToken>& tokens = statement.tokens;
  const auto is_verb = [&](const SqlToken& token) {
    return is_one_of(token, "SELECT WITH UPDATE DELETE INSERT MODIFY UPSERT") ||
           (statement.origin != SqlOrigin::abap && token.is("MERGE") &&
            words_at({&token, &tokens.back()}, 1, "INTO") > 0);
  };
  // A cursor's SELECT, and one that SQLScript assigns, come after other words.
  // So does a statement that was copied with its line number.
  const bool comes_later =
      statement.origin != SqlOrigin::abap || words_at(tokens, 0, "OPEN CURSOR") > 0 ||
      (tokens.size() > 1 && tokens[0].kind == SqlToken::Kind::literal && is_verb(tokens[1]));
  const auto first = std::find_if(tokens.begin(), tokens.end(), [&](const SqlToken& token) {
    return is_verb(token) && !(token.is("WITH") && words_at({&token, &tokens.back()}, 1, "HOLD") > 0);
  });
  if (first == tokens.end() || (first != tokens.begin() && !comes_later)) return std::nullopt;
  tokens.erase(tokens.begin(), first);
  if (tokens.size() < 2 || tokens[1].is("=")) return std::nullopt;
  const bool reads = is_one_of(tokens[0], "SELECT WITH");
  SqlAccess access{.origin = statement.origin, .line = tokens[0].line, .text = spelled(tokens)};
  if (statement.origin == SqlOrigin::native) access.constructs.insert(Construct::native_sql);
  const bool balanced = group_brackets(tokens);
  if (reads) {
    read_select(tokens, access);
  } else if (!read_write(tokens, access)) {
    return std::nullopt;
  }
  if (!balanced && statement.origin != SqlOrigin::native) {
    access.constructs.clear();
    access.doubt = say("Its brackets do not match, so it may be cut short.");
    access.is_damaged = true;
  }
  if (contains(access.text, " &") && !contains(access.text, " &&"))
    access.doubt = say("It is part of a macro.");
  // A SELECT on an internal table, or on a variable of SQLScript.
  if (access.tables.empty() && access.doubt.empty()) return std::nullopt;
  return access;
}

}  // namespace

std::vector<SqlAccess> accesses_in(std::vector<TokenStatement> statements) {
  std::vector<SqlAccess> accesses;
  bool replacing = false;
  for (TokenStatement& statement : statements) {
    const auto activates = [](const SqlToken& token) {
      return token.is("CL_OSQL_REPLACE=>ACTIVATE_REPLACEMENT");
    };
    replacing = !statement.tokens[0].is("ENDMETHOD") &&
                (replacing || std::any_of(statement.tokens.begin(), statement.tokens.end(), activates));
    const bool lacks_period = statement.lacks_period;
    std::optional<SqlAccess> access = access_of(std::move(statement));
    if (!access) continue;
    if (replacing) access->constructs.insert(Construct::replacement);
    access->lacks_period = lacks_period;
    accesses.push_back(std::move(*access));
  }
  return accesses;
}

}  // namespace basiscope
