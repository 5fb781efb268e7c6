#include "buffer/sql/tokens.hpp"

#include <optional>
#include <utility>

#include "util/diagnostic.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

using Tokens = std::vector<SqlToken>;

bool is_among(char c, std::string_view characters) {
  return characters.find(c) != std::string_view::npos;
}

bool is_name_character(char c) {
  return is_letter(c) || is_digit(c) || is_among(c, "_/$#%") || static_cast<signed char>(c) < 0;
}

/// Whether `token`, on a new line, begins a statement although `before` has not been ended.
bool starts_another(const Tokens& before, int depth, const SqlToken& token) {
  const auto is_verb = [](const SqlToken& each) {
    return each.kind == SqlToken::Kind::word &&
           contains("|SELECT|UPDATE|DELETE|INSERT|UPSERT|", '|' + each.text + '|');
  };
  return depth == 0 && before.size() > 2 && is_verb(token) && is_verb(before.front()) &&
         token.line > before.back().line &&
         !contains("|UNION|ALL|DISTINCT|INTERSECT|EXCEPT|FOR|", '|' + before.back().text + '|') &&
         !(before.front().is("INSERT") && token.is("SELECT") &&
           std::none_of(before.begin(), before.end(),
                        [](const SqlToken& each) { return each.is("VALUES") || each.is("FROM"); }));
}

/// What both languages share: a place in the text, and the statement at hand.
class Scanner {
 public:
  std::vector<TokenStatement> statements;

 protected:
  Scanner(std::string_view text, std::int64_t line) : text_(text), line_(line) {}

  bool at_end() const { return at_ >= text_.size(); }
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\n'; }
  bool at(std::string_view what) const { return text_.substr(at_).starts_with(what); }
  bool at_comment_line() const { return peek() == '*' && (at_ == 0 || text_[at_ - 1] == '\n'); }

  void skip_to(std::size_t end) {
    end = std::min(end, text_.size());
    line_ += std::count(text_.begin() + at_, text_.begin() + end, '\n');
    at_ = end;
  }

  void skip_line() { skip_to(text_.find('\n', at_)); }

  /// A doubled quote is two literals side by side. False if the line ends first.
  bool skip_quoted() {
    do {
      const std::size_t end = text_.find_first_of(std::string{peek(), '\n'}, at_ + 1);
      if (end == std::string_view::npos || text_[end] == '\n') return false;
      at_ = end + 1;
    } while (peek() == text_[at_ - 1]);
    return true;
  }

  void take_mark() {
    const bool is_pair = contains("<= >= <> >< != =< =>", std::string{peek(), peek(1)}) && !is_blank(peek(1));
    const std::size_t begin = std::exchange(at_, at_ + (is_pair ? 2 : 1));
    add(SqlToken::Kind::mark, begin);
  }

  /// The token that runs from `begin` to here.
  void add(SqlToken::Kind kind, std::size_t begin) {
    SqlToken token{kind, kind == SqlToken::Kind::literal ? "" : upper(text_.substr(begin, at_ - begin)),
                   line_, begin > 0 && !is_blank(text_[begin - 1])};
    if (starts_another(tokens_, depth_, token)) end_statement(false);
    depth_ += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    tokens_.push_back(std::move(token));
  }

  void end_statement(bool properly) {
    if (!tokens_.empty())
      statements.push_back({std::exchange(tokens_, {}), origin_, !properly && origin_ == SqlOrigin::abap});
    depth_ = 0;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::int64_t line_;
  SqlOrigin origin_ = SqlOrigin::abap;
  Tokens tokens_;
  int depth_ = 0;
};

class DatabaseScanner : public Scanner {
 public:
  DatabaseScanner(std::string_view text, SqlOrigin origin, std::int64_t line) : Scanner(text, line) {
    origin_ = origin;
    while (!at_end()) step();
    end_statement(true);
  }

 private:
  void step() {
    const std::size_t begin = at_;
    if (is_blank(peek())) return skip_to(at_ + 1);
    if (at("--") || (origin_ == SqlOrigin::native && at_comment_line())) return skip_line();
    if (at("/*")) return skip_to(std::min(text_.find("*/", at_ + 2), text_.size()) + 2);
    if (peek() == ';') {
      ++at_;
      end_statement(true);
    } else if (peek() == '\'' || (to_upper(peek()) == 'N' && peek(1) == '\'')) {
      at_ += peek() == '\'' ? 0 : 1;
      if (!skip_quoted()) skip_line();
      add(SqlToken::Kind::literal, begin);
    } else if (peek() == '"' || is_name_character(peek()) || is_among(peek(), ":?@")) {
      take_name();
    } else {
      take_mark();
      if (begin > 0 && text_[begin - 1] == '.') tokens_.back().glued = false;
    }
  }

  /// Of SCHEMA.TABLE or TABLE.COLUMN, only the last part is kept. That is a name, even in :ROWS.DELETE(1).
  void take_name() {
    const std::size_t start = at_;
    std::size_t begin = at_;
    const bool quoted = peek() == '"';
    if (quoted) {
      const std::size_t end = text_.find_first_of("\" \n", ++begin);
      // Otherwise it starts a comment of ABAP's.
      if (end == std::string_view::npos || text_[end] != '"') return skip_line();
      at_ = end;
    } else {
      for (++at_; is_name_character(peek()) || (text_[begin] == ':' && peek() == '-');) ++at_;
    }
    const bool is_value = !quoted && (is_among(text_[begin], ":?@$") || is_digit(text_[begin]));
    const bool qualifies = peek(quoted ? 1 : 0) == '.' && !is_blank(peek(quoted ? 2 : 1));
    const bool qualified = start > 0 && text_[start - 1] == '.';
    if (!qualifies) {
      const bool is_name = quoted || (qualified && origin_ == SqlOrigin::native);
      add(is_value ? SqlToken::Kind::literal : is_name ? SqlToken::Kind::name : SqlToken::Kind::word, begin);
      if (qualified) tokens_.back().glued = false;
    }
    at_ += (quoted ? 1 : 0) + (qualifies ? 1 : 0);
  }
};

class AbapScanner : public Scanner {
 public:
  explicit AbapScanner(std::string_view source) : Scanner(source, 1) {
    while (!at_end()) step();
    end_statement(false);
  }

 private:
  void step() {
    const std::size_t begin = at_;
    if (is_blank(peek())) return skip_to(at_ + 1);
    if (peek() == '"' || at_comment_line()) return skip_line();
    if (is_among(peek(), "'`|")) {
      skip_literal(0);
      add(SqlToken::Kind::literal, begin);
    } else if (is_among(peek(), ".:") || (peek() == ',' && chain_ && depth_ <= 0)) {
      punctuate(text_[at_++]);
    } else if (at("##")) {
      while (!is_blank(peek()) && !is_among(peek(), ".,")) ++at_;
    } else if (skip_word()) {
      add(all_digits(text_.substr(begin, at_ - begin)) ? SqlToken::Kind::literal : SqlToken::Kind::word,
          begin);
    } else {
      take_mark();
    }
  }

  /// A word takes in components, references, offsets and field symbols: `@<line>-ref->name+2`.
  bool skip_word() {
    const std::size_t begin = at_;
    for (;;) {
      std::size_t symbol = 1;
      while (peek() == '<' && (is_name_character(peek(symbol)) || (symbol > 1 && peek(symbol) == '-')))
        ++symbol;
      if (symbol > 1 && peek(symbol) == '>') {
        at_ += symbol + 1;
      } else if (at_ > begin && (at("->") || at("=>"))) {
        at_ += 2;
      } else if (is_name_character(peek()) || is_among(peek(), "@~-+*&\\?[]") ||
                 (peek() == '!' && peek(1) != '=')) {
        ++at_;
      } else {
        return at_ > begin;
      }
    }
  }

  /// A string template holds expressions in braces, which may hold literals, comments and line breaks.
  void skip_literal(int nesting) {
    constexpr int deepest = 50;
    const std::int64_t line = line_;
    bool ended = peek() != '|' && skip_quoted();
    if (!ended && peek() == '|' && nesting < deepest) {
      bool in_expression = false;
      for (++at_; !at_end() && (in_expression || !is_among(peek(), "|\n"));) {
        if (in_expression && is_among(peek(), "'`|")) {
          skip_literal(nesting + 1);
        } else if (in_expression && (peek() == '"' || at_comment_line())) {
          skip_line();
        } else {
          if (is_among(peek(), "{}")) in_expression = peek() == '{';
          skip_to(at_ + (peek() == '\\' && !in_expression ? 2 : 1));
        }
      }
      ended = peek() == '|';
      at_ += ended ? 1 : 0;
    }
    if (!ended)
      throw Failure(
          {.line = line,
           .cause = say("a literal does not end on its line"),
           .remedy = say("Check that the source is whole, and that no line was broken when it was saved.")});
  }

  void punctuate(char mark) {
    if (mark == ':') {
      if (!chain_) chain_ = tokens_;
      depth_ = 0;
      return;
    }
    const auto has = [&](std::size_t at, const char* word) {
      return at < tokens_.size() && tokens_[at].is(word);
    };
    const char* const section_end = has(0, "EXEC") && has(1, "SQL")                          ? "ENDEXEC"
                                    : has(0, "METHOD") && has(2, "BY") && has(3, "DATABASE") ? "ENDMETHOD"
                                                                                             : nullptr;
    // A link of a chain stands where its own words do.
    for (std::size_t i = 0; chain_ && i < chain_->size() && chain_->size() < tokens_.size(); ++i)
      tokens_[i].line = tokens_[chain_->size()].line;
    end_statement(true);
    if (mark == '.') chain_.reset();
    if (chain_) tokens_ = *chain_;
    if (chain_ && (repeated_ += chain_->size()) > 2 * text_.size())
      throw Failure({.line = line_,
                     .cause = say("this chained statement is too long"),
                     .remedy = say("Check that the file is ABAP source.")});
    if (section_end != nullptr) take_native_section(section_end);
  }

  void take_native_section(std::string_view last_word) {
    std::size_t end = at_;
    const auto ends_here = [&] {
      const std::string_view before = text_.substr(0, end);
      const std::string_view line = before.substr(before.rfind('\n') + 1);
      return !line.starts_with('*') && !contains(line, "--") && (line.empty() || is_blank(line.back()));
    };
    while (end < text_.size() &&
           !(equals_ignoring_case(text_.substr(end, last_word.size()), last_word) && ends_here()))
      ++end;
    if (end == text_.size())
      throw Failure({.line = line_,
                     .cause = say("this native SQL has no {keyword}", last_word),
                     .remedy = say("Check that the source is whole.")});
    for (TokenStatement& each : database_statements(text_.substr(at_, end - at_), SqlOrigin::native, line_))
      statements.push_back(std::move(each));
    skip_to(end);
  }

  /// What stands before the colon.
  std::optional<Tokens> chain_;
  std::size_t repeated_ = 0;
};

}  // namespace

std::vector<TokenStatement> abap_statements(std::string_view source) {
  return std::move(AbapScanner(source).statements);
}

std::vector<TokenStatement> database_statements(std::string_view text, SqlOrigin origin,
                                                std::int64_t first_line) {
  return std::move(DatabaseScanner(text, origin, first_line).statements);
}

bool is_database_sql(std::string_view text) {
  const std::vector<TokenStatement> statements =
      database_statements(text.substr(0, 20'000), SqlOrigin::traced);
  if (statements.empty() || !contains("|SELECT|UPDATE|DELETE|INSERT|UPSERT|WITH|",
                                      '|' + statements.front().tokens.front().text + '|'))
    return false;
  bool has_placeholder = false;
  for (std::string_view rest = text; !rest.empty();) {
    std::string line(trim(take_line(rest)));
    if (line.starts_with("--")) continue;
    if (line.ends_with('.') || contains(line, ". \"")) return false;
    std::erase(line, ' ');
    has_placeholder = has_placeholder || line.ends_with(';') || contains(line, "=?") ||
                      contains(line, "=:") || contains(upper(line), "=@P1");
  }
  const std::vector<SqlToken>& first = statements.front().tokens;
  return has_placeholder || std::any_of(first.begin(), first.end(), [](const SqlToken& token) {
           return token.kind == SqlToken::Kind::name;
         });
}

bool group_brackets(std::vector<SqlToken>& tokens) {
  constexpr std::size_t deepest = 100;
  std::vector<SqlToken> open(1);
  for (const SqlToken& token : tokens) {
    if (token.is("(")) {
      if (open.size() > deepest) return false;
      open.push_back({SqlToken::Kind::group, "", token.line, token.glued});
    } else if (!token.is(")")) {
      open.back().inner.push_back(token);
    } else if (open.size() == 1) {
      return false;
    } else {
      open[open.size() - 2].inner.push_back(std::move(open.back()));
      open.pop_back();
    }
  }
  if (open.size() > 1) return false;
  tokens = std::move(open.front().inner);
  return true;
}

}  // namespace basiscope
