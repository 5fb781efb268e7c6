#pragma once

#include <map>

#include "facts/facts.hpp"
#include "history/store.hpp"
#include "report/report.hpp"

namespace basiscope {

/// Each system's latest state, and what the history has of it.
Report history_overview(const HistoryStore& store);

struct ChangeQuestion {
  /// Without `to`, the latest state; without `from`, the one before that.
  UtcTime from;
  UtcTime to;
  /// Retentions to check in place of the stored promises, by class.
  std::map<std::string, std::int64_t> keep;
};

/// New and resolved findings, what clean-up has freed, and how tables grew. Throws `Failure` unless the
/// history has two states to compare.
Report history_changes(const HistoryStore& store, const StoredSystem& system, ChangeQuestion question);

/// For the first page: which warnings and critical `findings` of the present state are new or worse since the
/// state before it, and which are resolved. Empty without such a state.
std::vector<Row> changes_in_findings(const HistoryStore& store, const StoredSystem& system,
                                     const Facts& facts, std::span<const Finding> findings,
                                     std::span<const Finding> accepted);

}  // namespace basiscope
