#pragma once

#include "analysis/context.hpp"
#include "buffer/sql/judge.hpp"

namespace basiscope {

/// A statement, and where it was found.
struct FoundStatement {
  std::string file;
  SqlAccess access;
  /// Null unless it comes from ST04.
  const CachedStatement* cached = nullptr;

  std::string place() const { return file + ':' + std::to_string(access.line); }
  Value executions() const {
    return cached != nullptr && cached->executions >= 0 ? cached->executions : Value();
  }
};

/// What a statement does with the buffer of one of its tables.
struct JudgedStatement {
  const FoundStatement* statement;
  /// Never null, but empty for a table that is not known.
  const TableFacts* table;
  std::string table_name;
  SqlVerdict verdict;

  /// If the verdict is intended, the finding is only a note.
  Finding finding(const Rule& rule, Severity severity) const;
};

/// Those of ABAP source or of a database's SQL. Throws `Failure` for text that cannot be either.
std::vector<FoundStatement> statements_in(const std::string& file, std::string_view text);

/// Those of the ST04 lists, the most often executed first.
std::vector<FoundStatement> cached_statements(const Snapshot& data);

/// Adds the table `statements`, with a verdict for each of these and of ST04's, and a finding for each fault.
/// Unless they are `asked_for`, ST04's give no findings, and no figure is a headline.
void check_statements(const Context& context, const BufferSettings& settings,
                      std::vector<FoundStatement> statements, bool asked_for, Report& report);

}  // namespace basiscope
