#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace basiscope {

struct SqlToken {
  /// A `name` stood in double quotes, and so is no keyword. A `group` is what stands in brackets.
  enum class Kind { word, name, literal, mark, group };
  Kind kind = Kind::word;
  /// In capitals. A literal's is not kept.
  std::string text;
  std::int64_t line = 0;
  /// No blank stands before it.
  bool glued = false;
  std::vector<SqlToken> inner;

  bool is(std::string_view keyword) const {
    return (kind == Kind::word || kind == Kind::mark) && text == keyword;
  }
};

enum class SqlOrigin {
  abap,
  /// Within EXEC SQL or an AMDP method.
  native,
  /// As the database saw it, in ST04 or a trace.
  traced
};

struct TokenStatement {
  /// Without groups; a bracket is a mark.
  std::vector<SqlToken> tokens;
  SqlOrigin origin = SqlOrigin::abap;
  bool lacks_period = false;
};

/// The statements of ABAP source, with chains written out. Throws `Failure` for a literal or native section
/// that does not end.
std::vector<TokenStatement> abap_statements(std::string_view source);

/// Those of a database's SQL, which end at a semicolon or where a line starts the next.
std::vector<TokenStatement> database_statements(std::string_view text, SqlOrigin origin,
                                                std::int64_t first_line = 1);

/// Whether a text is a database's SQL rather than ABAP.
bool is_database_sql(std::string_view text);

/// Makes groups of what stands in brackets. False if they do not match, or are nested too deeply.
bool group_brackets(std::vector<SqlToken>& tokens);

}  // namespace basiscope
