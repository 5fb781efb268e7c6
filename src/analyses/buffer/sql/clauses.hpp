#pragma once

#include <span>

#include "buffer/sql/access.hpp"

/// The parts of a statement that hold expressions. Each adds what it finds to an access.
namespace basiscope {

using TokenSpan = std::span<const SqlToken>;

/// Whether `words`, separated by blanks, hold that of the token.
bool is_one_of(const SqlToken& token, std::string_view words);

bool is_comparison(const SqlToken& token);

/// `(name)`, which ABAP fills in at run time.
bool is_dynamic(const SqlToken& token);

/// Without its table or alias.
std::string column_name(const SqlToken& token);

void read_select_list(TokenSpan list, SqlAccess& access);
void read_order_by(TokenSpan list, SqlAccess& access);

/// `entries` names the table of FOR ALL ENTRIES. In a `strict` statement, host variables have an @.
void read_where(TokenSpan condition, const std::string& entries, bool strict, SqlAccess& access);

}  // namespace basiscope
