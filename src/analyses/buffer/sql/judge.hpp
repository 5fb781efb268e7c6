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
  Message reason;
  Message remedy;
  /// The statement asks for it, or the kind of buffering leaves no choice.
  bool intended = false;
};

Phrase word_for(SqlVerdict::Kind kind);

/// What the statement does with the buffer of `table`, which is one of its tables.
SqlVerdict judge(const SqlAccess& access, const TableFacts& table, Release release);

}  // namespace basiscope
