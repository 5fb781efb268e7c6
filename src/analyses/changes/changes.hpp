#pragma once

#include <map>

#include "changes/stored.hpp"
#include "history/derive.hpp"

namespace basiscope {

/// A system's row of the `history_overview`: its latest state, and what the history has of it.
Row overview_row(const JudgedSystem& judged);
Report history_overview(std::vector<Row> systems);

struct ChangeQuestion {
  /// Without `to`, the latest state; without `from`, the one before that.
  UtcTime from;
  UtcTime to;
  /// Retentions to check in place of the stored promises, by class.
  std::map<std::string, std::int64_t> keep;
  /// Without one, that of the config with which the promise was made counts.
  std::optional<MemoryPrice> price;
  JudgeMaker judge_for;
};

/// New and resolved findings, what clean-up has freed, and how tables grew. Throws `Failure` unless the
/// history has two states to compare.
Report history_changes(const JudgedSystem& judged, ChangeQuestion question);

/// In the order in which they are listed.
enum class Change { is_new, worse, resolved, better, unchanged };

/// What has become of the findings that count for the rating. One that is accepted now, or lies under
/// another, is not resolved.
using FindingChanges = std::map<Change, std::vector<Finding>>;
FindingChanges compare_findings(const Report& before, const Report& after);

/// The time of the state before the present, whose data is of the time `exported`, and what has changed
/// since. That time is unknown if there is no such state.
std::pair<UtcTime, FindingChanges> latest_changes(const JudgedSystem& judged, UtcTime exported);

/// For the first page: what `history_changes` says of the present, in a few rows. Empty without an earlier
/// state.
std::vector<Row> changes_in_findings(const JudgedSystem& judged);

}  // namespace basiscope
