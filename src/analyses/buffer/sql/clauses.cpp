#include "buffer/sql/clauses.hpp"

#include "util/text.hpp"

namespace basiscope {
namespace {

using TokenKind = SqlToken::Kind;

bool is_name(const SqlToken& token) {
  return token.kind == TokenKind::name ||
         (token.kind == TokenKind::word &&
          (is_letter(token.text[0]) || contains("_!", token.text.substr(0, 1)) ||
           (token.text[0] == '/' && token.text.size() > 1)) &&
          token.text.find_first_of("-+=<") == std::string::npos);
}

/// Whether the token after the one at `i` holds its arguments. `name(4)`, and in ABAP `name(length)`, is a
/// part of a variable.
bool is_call(TokenSpan tokens, std::size_t i, SqlOrigin origin) {
  if (tokens[i].kind != TokenKind::word || !is_name(tokens[i]) || i + 1 == tokens.size() ||
      tokens[i + 1].kind != TokenKind::group)
    return false;
  const std::vector<SqlToken>& inner = tokens[i + 1].inner;
  if (is_one_of(tokens[i], "IN AND OR NOT DISTINCT EXISTS ALL ANY SOME WHEN THEN ELSE CASE")) return false;
  if (is_one_of(tokens[i], "COUNT SUM MIN MAX AVG")) return true;
  return tokens[i + 1].glued && !(inner.size() == 1 && inner[0].glued &&
                                  (origin == SqlOrigin::abap || inner[0].kind == TokenKind::literal));
}

void read_expressions(TokenSpan tokens, bool in_select_list, SqlAccess& access) {
  const Construct choice = in_select_list ? Construct::simple_expression : Construct::other_expression;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const SqlToken& token = tokens[i];
    const bool between_operands =
        i > 0 && i + 1 < tokens.size() && !tokens[i - 1].is(",") && !tokens[i + 1].is(",");
    if (token.text.starts_with('@') || token.kind == TokenKind::literal) {
      if (in_select_list && access.origin == SqlOrigin::abap)
        access.constructs.insert(Construct::simple_expression);
      // What follows a host expression is ABAP's to compute.
      i += i + 1 < tokens.size() && tokens[i + 1].kind == TokenKind::group && tokens[i + 1].glued ? 1 : 0;
    } else if (is_call(tokens, i, access.origin)) {
      const bool aggregates =
          is_one_of(token, "COUNT SUM MIN MAX AVG MEDIAN STDDEV VAR CORR CORR_SPEARMAN STRING_AGG PRODUCT");
      access.constructs.insert(aggregates ? Construct::aggregate
                               : is_one_of(token, "ABS CEIL DIV FLOOR MOD CONCAT CONCAT_WITH_SPACE SUBSTRING")
                                   ? Construct::simple_expression
                               : is_one_of(token, "LEFT RIGHT LENGTH LOWER UPPER") ? Construct::text_function
                               : token.is("COALESCE")                              ? choice
                                                      : Construct::other_expression);
      i += aggregates ? 1 : 0;
    } else if (token.is("CASE")) {
      access.constructs.insert(choice);
    } else if (between_operands && is_one_of(token, "+ - * / &&")) {
      access.constructs.insert(token.is("&&") ? Construct::other_expression : Construct::simple_expression);
    } else if (token.kind == TokenKind::word && contains(token.text, "\\_")) {
      access.constructs.insert(Construct::join);
    } else if (token.kind == TokenKind::group && !token.inner.empty() && !token.inner[0].is("SELECT")) {
      read_expressions(token.inner, in_select_list, access);
    }
  }
}

/// The parts between each `separator`, but for the AND of a BETWEEN and those within a CASE.
std::vector<TokenSpan> parts_of(TokenSpan tokens, std::string_view separator) {
  std::vector<TokenSpan> parts;
  std::size_t begin = 0;
  int cases = 0;
  bool between = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    cases += tokens[i].is("CASE") ? 1 : tokens[i].is("END") && cases > 0 ? -1 : 0;
    const bool is_upper_bound = between && tokens[i].is("AND");
    between = tokens[i].is("BETWEEN") || (between && !is_upper_bound);
    if (cases > 0 || is_upper_bound || !tokens[i].is(separator)) continue;
    parts.push_back(tokens.subspan(begin, i - begin));
    begin = i + 1;
  }
  parts.push_back(tokens.subspan(begin));
  return parts;
}

class WhereReader {
 public:
  WhereReader(const std::string& entries, bool strict, SqlAccess& access)
      : entries_(entries), strict_(strict), access_(access) {}

  /// What is `binding` must hold for every row.
  void read(TokenSpan condition, bool binding) {
    const std::vector<TokenSpan> alternatives = parts_of(condition, "OR");
    for (const TokenSpan alternative : alternatives) {
      for (const TokenSpan term : parts_of(alternative, "AND"))
        read_term(term, binding && alternatives.size() == 1);
    }
  }

 private:
  void read_term(TokenSpan term, bool binding) {
    for (; !term.empty() && term[0].is("NOT"); term = term.subspan(1)) binding = false;
    if (term.size() == 1 && term[0].kind == TokenKind::group) {
      if (!is_dynamic(term[0])) return read(term[0].inner, binding);
      access_.has_dynamic_where = true;
      return;
    }
    if (!term.empty() && term[0].is("EXISTS")) return;
    const auto op = std::find_if(term.begin(), term.end(), is_comparison);
    if (op == term.begin() || op == term.end() || op + 1 == term.end()) {
      access_.doubt = say("A part of its WHERE could not be read.");
      return;
    }
    read_expressions(term, false, access_);
    TokenSpan left(term.begin(), op);
    TokenSpan right(op + 1, term.end());
    if (left.size() > 1 && left.back().is("NOT")) {
      left = left.first(left.size() - 1);
      binding = false;
    }
    if (op->is("IS") && right.back().is("NULL")) access_.constructs.insert(Construct::is_null);
    if (op->is("IN") && left[0].kind == TokenKind::group) {
      access_.constructs.insert(Construct::operand_list);
      for (const SqlToken& column : left[0].inner) {
        if (is_name(column)) access_.conditions.push_back({column_name(column)});
      }
    }
    if (!is_name(left[0]) && right.size() == 1 && is_column(right[0])) std::swap(left, right);
    if (left.size() == 1 && is_name(left[0])) add(left[0], *op, right, binding);
  }

  bool is_column(const SqlToken& token) const {
    return is_name(token) && (strict_ || contains(token.text, "~")) && !is_one_of(token, "AND ESCAPE SPACE");
  }

  void add(const SqlToken& column, const SqlToken& op, TokenSpan right, bool binding) {
    SqlCondition& condition = access_.conditions.emplace_back(SqlCondition{column_name(column)});
    for (std::size_t i = 0; i < right.size() && !op.is("IS"); ++i) {
      // As in CHAR`A`.
      const bool is_type =
          i + 1 < right.size() && right[i + 1].kind == TokenKind::literal && right[i + 1].glued;
      if (is_column(right[i]) && !is_call(right, i, access_.origin) && !is_type)
        condition.other_column = column_name(right[i]);
    }
    if (op.is("IN") && right[0].kind != TokenKind::group && binding)
      condition.kind = SqlCondition::Kind::range_table;
    if (!binding || !is_one_of(op, "= EQ") || is_call(right, 0, access_.origin)) return;
    const std::string_view value =
        std::string_view(right[0].text).substr(right[0].text.starts_with('@') ? 1 : 0);
    const bool per_entry = !entries_.empty() && (value == entries_ || value.starts_with(entries_ + '-'));
    condition.kind = per_entry ? SqlCondition::Kind::per_entry : SqlCondition::Kind::equals;
  }

  const std::string& entries_;
  bool strict_;
  SqlAccess& access_;
};

}  // namespace

bool is_one_of(const SqlToken& token, std::string_view words) {
  const std::vector<std::string_view> all = split(words, ' ');
  return std::any_of(all.begin(), all.end(), [&](std::string_view word) { return token.is(word); });
}

bool is_comparison(const SqlToken& token) {
  return is_one_of(token, "= <> >< != < > <= >= =< => EQ NE LT GT LE GE IN LIKE BETWEEN IS");
}

bool is_dynamic(const SqlToken& token) {
  return token.kind == TokenKind::group && token.inner.size() == 1 && token.inner[0].glued &&
         !token.inner[0].is("*");
}

std::string column_name(const SqlToken& token) {
  return token.text.substr(token.text.find_last_of("~!") + 1);
}

void read_select_list(TokenSpan list, SqlAccess& access) {
  if (!list.empty() && list[0].is("DISTINCT")) access.constructs.insert(Construct::distinct);
  if (list.size() == 1 && is_dynamic(list[0])) {
    access.doubt = say("Its columns are named at run time.");
  } else if ((list.size() == 2 || (list.size() == 4 && list[2].is("AS"))) && list[0].is("COUNT") &&
             list[1].inner.size() == 1 && list[1].inner[0].is("*")) {
    access.constructs.insert(Construct::lone_count);
  } else {
    read_expressions(list, true, access);
  }
}

void read_order_by(TokenSpan list, SqlAccess& access) {
  if (!list.empty() && list[0].is("PRIMARY")) return;
  for (const SqlToken& token : list) {
    if (is_dynamic(token)) {
      access.doubt = say("Its order is named at run time.");
    } else if (is_one_of(token, "DESCENDING DESC")) {
      access.constructs.insert(Construct::descending);
    } else if (!is_one_of(token, ", ASCENDING ASC NULLS FIRST LAST")) {
      access.order_by.push_back(column_name(token));
    }
  }
  read_expressions(list, false, access);
}

void read_where(TokenSpan condition, const std::string& entries, bool strict, SqlAccess& access) {
  WhereReader(entries, strict, access).read(condition, true);
}

}  // namespace basiscope
