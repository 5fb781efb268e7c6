#pragma once

#include "buffer/dictionary.hpp"
#include "buffer/sql/access.hpp"

namespace basiscope {

struct SqlVerdict {
  enum class Kind {
    unnoticed,
    bypasses,
    invalidates_table,
    scans,
    unknown,
    invalidates_part,
    loads,
    uses,
    not_buffered
  };
  Kind kind = Kind::unknown;
  /// Sentences.
  std::string reason;
  std::string remedy;
  /// The statement asks for it, or the kind of buffering leaves no choice.
  bool intended = false;
};

std::string_view id_of(SqlVerdict::Kind kind);

/// What the statement does with the buffer of `table`, which is one of its tables.
SqlVerdict judge(const SqlAccess& access, const TableFacts& table, Release release);

}  // namespace basiscope
